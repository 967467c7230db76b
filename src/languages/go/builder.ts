import { type ExprId, Op, type Parameter, Use } from "../file-index.js";
import { IndexBuilder } from "../index-builder.js";

/** Go has few ways to use a parameter, so it is sure when a function does nothing with one but keep it in a field. */
export class GoIndexBuilder extends IndexBuilder {
  private readonly used = new Set<Parameter>();

  protected override markParameter(parameter: Parameter, use: Use, member: ExprId): void {
    super.markParameter(parameter, use, member);
    // A plain function is read only to be compared.
    if (use === Use.Read && this.opOf(parameter.type) === Op.Returning) return;
    parameter.keptIn = use === Use.Store && !this.used.has(parameter) ? member : undefined;
    this.used.add(parameter);
  }
}
