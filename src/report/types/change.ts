export type ChangeKind = "added" | "modified" | "cosmetic" | "moved" | "deleted" | "impacted";

export interface ChangedFileSummary {
  path: string;
  old_path?: string;
  status: "added" | "modified" | "deleted" | "renamed" | "untracked";
  /**
   * `config` is test-insight's own configuration, which a reviewer must see first. `data` is a file that known code
   * imports, embeds or names. `prose` includes the settings of tools that no test runs.
   */
  effect: "config" | "code" | "test" | "data" | "cosmetic" | "prose" | "untraceable";
  /** What changed, where the path does not say it: for the config, the keys and waivers. */
  detail?: string;
}

export interface ChangeSummary {
  channel: "changedFiles" | "statusText" | "diffText";
  /** Nothing changed. */
  clean: boolean;
  files: ChangedFileSummary[];
}

export type Need = "must" | "should" | "optional";

export interface SelectedTest {
  path: string;
  need: Need;
  reason: string;
  /** Ids of the changed or named targets that it reaches, nearest first. */
  targets: string[];
}
