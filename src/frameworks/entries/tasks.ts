import { words } from "../../collections.js";
import { type Def, Kind, type Unit } from "../../graph/model.js";
import { guessed, siteAt, Weight } from "../../graph/site.js";
import type { Term } from "../../graph/term.js";
import { HOLE } from "../../languages/file-index.js";
import { type Entries, placeOf } from "./context.js";
import { spelledIn } from "./spelled.js";
import { textsOf } from "./spelling.js";
import type { Framework } from "./usage.js";

type TaskKind = "task" | "schedule";

/** A queue or a scheduler, with the decorators and the calls that give it a function. */
interface Queue extends Framework {
  decorators?: Record<string, TaskKind>;
  /** They take a name or a time, and a function. */
  calls?: Record<string, TaskKind>;
  /** Its tasks run only when they are sent, which takes the function or its name. */
  isSentByName?: boolean;
}

const python = (name: string, packages: RegExp, rest: Partial<Queue>): Queue => ({
  name,
  language: "python",
  packages,
  ...rest,
});
const javascript = (name: string, packages: RegExp, rest: Partial<Queue>): Queue => ({
  name,
  language: "javascript",
  packages,
  ...rest,
});

const QUEUES: Queue[] = [
  python("celery", /^celery\b/, { decorators: { task: "task", shared_task: "task" }, isSentByName: true }),
  python("dramatiq", /^dramatiq\b/, { decorators: { actor: "task" }, isSentByName: true }),
  python("huey", /^huey\b/, {
    decorators: { task: "task", db_task: "task", periodic_task: "schedule", db_periodic_task: "schedule" },
    isSentByName: true,
  }),
  python("rq", /^(?:django_)?rq\b/, { decorators: { job: "task" }, isSentByName: true }),
  python("apscheduler", /^apscheduler\b/, {
    decorators: { scheduled_job: "schedule" },
    calls: { add_job: "schedule" },
  }),
  javascript("bullmq", /^bull(?:mq)?$/, { calls: { Worker: "task", process: "task" } }),
  javascript("cron", /^(?:node-cron|cron|croner|node-schedule)$/, {
    calls: { schedule: "schedule", scheduleJob: "schedule", CronJob: "schedule", Cron: "schedule" },
  }),
  javascript("nestjs", /^@nestjs\/(?:schedule|bull|bullmq|microservices)$/, {
    decorators: {
      Cron: "schedule",
      Interval: "schedule",
      Timeout: "schedule",
      Process: "task",
      Processor: "task",
      MessagePattern: "task",
      EventPattern: "task",
    },
  }),
  { name: "cron", language: "go", packages: /^github\.com\/robfig\/cron\b/, calls: { AddFunc: "schedule" } },
  { name: "asynq", language: "go", packages: /^github\.com\/hibiken\/asynq$/, calls: { HandleFunc: "task" } },
];
/** They run a task on the spot. Sending one runs it only where tests are set up for that. */
const RUN_NOW = words("apply run call_local fn");
const SEND_BY_NAME = words("send_task signature");

/** Queued and scheduled functions are entry points, and being registered only makes it possible that they run. */
export function readTasks(entries: Entries): void {
  for (const queue of QUEUES) {
    const units = entries.usage.unitsOf(queue);
    const isOfQueue = (term: Term): boolean => queue.packages.test(packageOf(term.origin() ?? "", queue));
    const { decorators = {} } = queue;
    const tasks = new Map<Def, string>();
    for (const unit of units.filter(({ isTest }) => !isTest)) {
      readCalls(entries, queue, unit, isOfQueue);
      for (const def of queue.decorators ? unit.defs : []) {
        for (const decorator of entries.wiring.decoratorsOf(def)) {
          const callee = decorator.isCall ? decorator.inner : decorator;
          if (!Object.hasOwn(decorators, callee.name) || !isOfQueue(callee)) continue;
          // In Python, the first argument says when or where it runs.
          const label = decorator.get("name") ?? (queue.language === "python" ? undefined : decorator.args[0]);
          const name = label?.texts()[0] ?? def.name;
          const work =
            def.kind === Kind.Class ? (entries.wiring.evaluator.classes.find(def, "process")?.defs ?? []) : [def];
          entries.mark(work, decorators[callee.name], queue.name, name, placeOf(def));
          if (queue.isSentByName && def.definition.parent === 0) tasks.set(def, name);
        }
      }
    }
    if (tasks.size > 0) linkSenders(entries, units, tasks);
  }
}

function packageOf(origin: string, { language }: Queue): string {
  return language === "go" ? origin.replace(/\.[A-Z].*/, "") : origin.replace(/[.(].*/, "");
}

function readCalls(entries: Entries, queue: Queue, unit: Unit, isOfQueue: (term: Term) => boolean): void {
  const { wiring } = entries;
  const { calls = {} } = queue;
  for (const call of wiring.calls(unit, new Set(Object.keys(calls))).filter(({ term }) => isOfQueue(term.inner))) {
    const { term } = call;
    const functions = term.items.flatMap((item) => item.definitions()).filter(({ kind }) => kind === Kind.Function);
    const [label = functions[0]?.name] = term.args[0]?.texts() ?? [];
    wiring.references.claim(term, { isGuess: true });
    entries.mark(functions.slice(0, 1), calls[term.inner.name], queue.name, label, call);
  }
}

function linkSenders({ wiring }: Entries, units: Unit[], tasks: Map<Def, string>): void {
  const { linker } = wiring;
  const byName = new Map<string, Def[]>();
  for (const [task, name] of tasks) {
    linker.settled.add(task);
    // Whoever reads a member of the task, such as `delay`, may cause it to run.
    linker.run(guessed(siteAt(linker.asideNode(task), task, Weight.Step)), task);
    for (const key of new Set([name, task.name])) byName.set(key, [...(byName.get(key) ?? []), task]);
  }
  for (const unit of units) {
    for (const call of wiring.calls(unit, RUN_NOW)) {
      for (const task of call.term.inner.inner.definitions())
        if (tasks.has(task)) linker.run(wiring.siteOf(call), task);
    }
    for (const call of wiring.calls(unit, SEND_BY_NAME)) {
      const isAny =
        call.term.inner.origin()?.startsWith("celery") &&
        textsOf(wiring, call.term.args[0]).some((name) => name.includes(HOLE));
      for (const task of isAny ? tasks.keys() : []) linker.run(guessed(wiring.siteOf(call)), task);
    }
    const named = (text: string): Def[] => byName.get(text) ?? byName.get(text.slice(text.lastIndexOf(".") + 1)) ?? [];
    if (![...unit.texts].some((text) => named(text).length > 0)) continue;
    for (const { owner, texts } of spelledIn(wiring, unit)) {
      // A setting that names a task is a schedule, which no test waits for.
      if (owner.kind !== Kind.Function && !unit.isTest) continue;
      for (const task of [...texts].flatMap(named)) linker.run(guessed(siteAt(owner.node, owner)), task);
    }
  }
}
