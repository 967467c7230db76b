import { append } from "../../collections.js";
import type { CodeSymbol } from "../../graph/types.js";
import { callFunction } from "../evaluate/calls.js";
import { symbolValue } from "../evaluate/members.js";
import { attempt, Run } from "../evaluate/run.js";
import type { Value } from "../evaluate/values.js";
import type { Sample } from "../inputs/sample.js";
import type { Sampler } from "../inputs/sampler.js";
import { vary } from "../inputs/vary.js";
import type { Program } from "../program.js";
import { subjectOf } from "./schemas.js";

const AFFIXES =
  /^(?:(?:[mM]ake|[cC]reate|[bB]uild|[nN]ew|[fF]ake|[sS]ample|[vV]alid|test|an?)(?:_|(?=[A-Z])))+|_?(?:[fF]actory|[fF]ixture)$/g;

/** The names by which an input may be known elsewhere: that of its type, then its own. */
export function subjectsOf({ name, type, ...form }: Sample, program: Program): string[] {
  const resolved = program.resolve(type.kind === "pointer" ? type.to : type);
  const declared = resolved.symbol?.name ?? (resolved.kind === "opaque" ? resolved.name.split(".").at(-1) : undefined);
  return declared ? [subjectOf(declared)] : form.kind === "scalar" || form.kind === "list" ? [] : [subjectOf(name)];
}

/** The fixtures and factories that the project's tests already have, by what they make. */
export class Factories {
  private readonly bySubject = new Map<string, CodeSymbol[]>();

  constructor(private readonly program: Program) {
    const { project, graph } = program.code;
    for (const file of project.files) {
      // A Go test can use the helpers of any test file of its package.
      const isShared = file.kind === "support" || (file.kind === "test" && file.language === "go");
      if (!isShared || file.language !== program.dialect.language) continue;
      for (const symbol of graph.symbolsIn(file.path)) {
        const { kind } = symbol.definition;
        if (
          !symbol.name ||
          symbol.name.includes(".") ||
          kind === "type" ||
          (kind === "class" && !symbol.name.endsWith("Factory"))
        )
          continue;
        append(this.bySubject, subjectOf(symbol.name.replace(AFFIXES, "")), symbol);
      }
    }
  }

  find(sample: Sample, user: CodeSymbol): CodeSymbol | undefined {
    if (this.bySubject.size === 0 || !/^(?:record|made|missing)$/.test(sample.kind)) return undefined;
    const found = subjectsOf(sample, this.program).flatMap((subject) => this.bySubject.get(subject) ?? []);
    return found.find(({ file }) => file.workspace === user.file.workspace);
  }

  /** The sample with the values that the project's own factory gives its fields. */
  adopt(sample: Sample, user: CodeSymbol, sampler: Sampler): Sample {
    const factory = this.find(sample, user);
    const value = factory && this.productOf(factory);
    return value ? withValues(sample, value, sampler) : sample;
  }

  private productOf(factory: CodeSymbol): Value | undefined {
    const run = new Run(this.program);
    const { file } = factory;
    const outline = this.program.functionOf(factory);
    return attempt(() =>
      outline ? callFunction({ kind: "function", outline, path: file.path }, [], run) : symbolValue(factory, run),
    );
  }
}

function withValues(sample: Sample, value: Value, sampler: Sampler): Sample {
  if (value.kind === "scalar") return (value.value != null && vary(sample, { value }, sampler)) || sample;
  if (sample.kind !== "record" && sample.kind !== "made") return sample;
  const parts = sample.parts.map((part) => {
    const field =
      value.kind === "object"
        ? value.fields.get(part.name)
        : value.kind === "dict"
          ? value.entries.get(part.name)?.[1]
          : undefined;
    return field && !(field.kind === "scalar" && !field.value && part.kind === "omitted")
      ? withValues(part, field, sampler)
      : part;
  });
  return { ...sample, parts };
}
