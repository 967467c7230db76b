/** The part of `dsh-repo-scanner`'s library interface that we use. The built-in provider speaks it too. */
export interface Scanner {
  scanRepository(options: ScanOptions): Promise<RepositoryScan>;
  getTestInsightFacts(options: ScanOptions): Promise<TestInsightFacts>;
  getChangeImpactFacts(options: ScanOptions & { git: GitInput }): Promise<ChangeImpactFacts>;
}

export interface ScanOptions {
  repoPath: string;
  cache: boolean;
  cacheDir?: string;
  maxDepth: number;
  maxFiles: number;
  maxFileBytes: number;
  modes?: string[];
}

export interface GitInput {
  changedFiles: { status: string; old_path: string; new_path: string }[];
}

export interface ScannerWarning {
  code: string;
  message: string;
  path?: string;
}

/** What every answer starts with. */
export interface Envelope {
  schema_version: string;
  analysis_schema: { name: string; version: string };
  tool: { name: string; version: string };
}

export interface RepositoryScan extends Envelope {
  limits: { truncated: boolean; warnings: ScannerWarning[] };
  modules: { name: string; path: string; file_count: number }[];
  entry_points: { type: string; path: string }[];
  run_methods: { name: string; command: string; source: string; type: string }[];
}

export interface TestInsightFacts extends Envelope {
  test_files: { test_file: string; target_file: string }[];
}

export interface ChangeImpactFacts extends Envelope {
  impacted_files: { path: string; via: string; depth: number }[];
}

export const SCHEMA = { name: "dsh-analysis-schema", version: "1.0" };

/** The contract follows imports no further than this. */
export const MAX_IMPACT_DEPTH = 3;
