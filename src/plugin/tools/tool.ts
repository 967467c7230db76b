import { InputError, TestInsightError } from "../../errors.js";
import { redactText } from "../../report/redact.js";
import { faultsOf, record } from "../../request/checks.js";
import { type Call, openCall } from "../call.js";
import type { Context, ToolDefinition } from "../host.js";
import { type Arguments, PARAMETERS } from "./parameters.js";

export interface Tool {
  name: string;
  description: string;
  parameters: (keyof Arguments)[];
  required?: (keyof Arguments)[];
  /** Gives the text that the model sees. */
  execute(args: Arguments, call: Call): Promise<string>;
}

export function toDefinition(
  ctx: Context,
  { name, description, parameters, required = [], execute }: Tool,
): ToolDefinition {
  const properties = Object.fromEntries(parameters.map((key) => [key, PARAMETERS[key].schema]));
  // The host passes on whatever the model wrote.
  const shape = record(Object.fromEntries(parameters.map((key) => [key, PARAMETERS[key].check])), {
    needs: required.map((key) => [key]),
  });
  return {
    name,
    description,
    parameters: { type: "object", properties, required, additionalProperties: false },
    output: {
      schema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
      render: (_args, { text }) => [{ type: "text", text }],
    },
    async execute(args, exec) {
      try {
        const faults = faultsOf(shape, args);
        if (faults) throw new InputError("invalid_option", `Invalid arguments: ${faults}`);
        return { text: await execute(args as Arguments, await openCall(ctx, exec)) };
      } catch (error) {
        throw error instanceof TestInsightError ? new Error(redactText(error.message)) : error;
      }
    },
  };
}
