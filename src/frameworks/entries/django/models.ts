import { append, words } from "../../../collections.js";
import { ANYTHING, type Def, ExprValue, Kind, type Unit, type Values } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { Op, Trait, Use } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { classesFrom, methodsOf } from "../classes.js";

const MODEL = /^(?!pydantic).*\.(?:\w*Model|Abstract\w*User|Page)$/;
/** The bases of which all that they call is known. */
const PLAIN_BASE = /^django\.db\.models(?:\.\w+)*\.(?:Model|Manager|QuerySet)$/;
const TEST_CASE = /^(?:django|rest_framework)\.test\.(?:\w+\.)*\w*TestCase$/;
/** What Django, its forms and its serializers call on a model, a manager or a query set. */
const HOOKS = `_\\w*_ a?save a?delete a?refresh_from_db save_base clean clean_fields full_clean validate_\\w+ from_db check
  get_absolute_url natural_key get_by_natural_key get_deferred_fields serializable_value \\w+_error_message _do_\\w+
  _save_\\w+ _get_\\w+_checks get_queryset contribute_to_class deconstruct all none filter exclude get create update count
  exists first last \\w+_or_create bulk_\\w+ in_bulk iterator order_by distinct using select_\\w+ prefetch_related values
  values_list annotate aggregate _clone _chain _fetch_all _filter_or_exclude get_prefetch_querysets? is_cached`;
const CALLED_BY_DJANGO = new RegExp(`^(?:${HOOKS.split(/\s+/).join("|")})$`);
const GIVE_ONE = words("get create first last latest earliest aget acreate afirst");
const GIVE_MODELS =
  words(`all filter exclude order_by select_related prefetch_related annotate distinct only defer using
  select_for_update`);
const RELATIONS = words("ForeignKey OneToOneField ManyToManyField");
const SAVE = words("create get_or_create update_or_create");
const USER_GETTERS = words("get_user_model authenticate login force_login");
/** After these, there may be rows of any model. */
const ANY_MODEL = words("get_models model_class get_object_for_this_type loaddata dumpdata");

/** What the ORM creates, gives back and calls. */
export class Models {
  readonly all: Set<Def>;
  /** The project's own models of a user. */
  readonly users: Def[];
  /** By the name of the model in lower case, and of each attribute that leads to it from another. */
  private readonly byName = new Map<string, Def[]>();
  private readonly byAccessor = new Map<string, Def[]>();
  /** The names of the methods that Django does not call, unless a text tells it to. */
  private readonly ownMethods = new Set<string>();

  constructor(
    private readonly wiring: Wiring,
    private readonly units: Unit[],
  ) {
    this.all = new Set(classesFrom(wiring, units, MODEL));
    for (const model of this.all) {
      const own = model.name.toLowerCase();
      append(this.byName, own, model);
      for (const field of this.relationsOf(model)) {
        const given = field.get("related_name")?.text?.replace("%(class)s", own);
        for (const name of given ? [given] : [own, `${own}_set`]) append(this.byAccessor, name, model);
      }
    }
    wiring.evaluator.results.push((unit, expr) => {
      const term = wiring.term(unit, expr);
      if (this.isDjangos(term)) return new ExprValue(Kind.Foreign, unit, expr).alone;
      return term.isCall ? this.resultOf(term) : undefined;
    });
    const { classes } = wiring.evaluator;
    this.users = [...this.all].filter((model) => classes.outsideBasesOf(model).some((path) => path.endsWith("User")));
    const isPlain = (type: Def): boolean => classes.outsideBasesOf(type).every((path) => PLAIN_BASE.test(path));
    for (const type of classesFrom(wiring, units, PLAIN_BASE).filter((one) => classes.familyOf(one).every(isPlain))) {
      for (const method of classes.methodsOf(type).filter((one) => one.isMethod && !CALLED_BY_DJANGO.test(one.name))) {
        // The constructor runs a setter for a keyword of its name.
        if (wiring.linker.decorators.isActive(method) || method.has(Trait.Setter)) continue;
        wiring.linker.settled.add(method);
        this.ownMethods.add(method.name);
      }
      for (const [name, { field }] of classes.membersOf(type)) {
        if (field !== undefined && wiring.term(type.unit, field).inner.inner.name === "property")
          this.ownMethods.add(name);
      }
    }
  }

  /** A text may name a model, as `shop.Order` does, or the attributes to read, as a serializer's fields do. */
  mention(site: Site, text: string): void {
    if (!/^[\w.]+$/.test(text)) return;
    const parts = text.split(".");
    const isLabelOf = ({ name, unit }: Def): boolean =>
      parts.length <= 2 &&
      (parts.at(-1) === name || (parts.length === 2 && `/${unit.file.path}`.includes(`/${parts[0]}/`)));
    for (const model of this.named(text).filter(isLabelOf)) this.make(site, model);
    for (const name of parts) {
      if (this.ownMethods.has(name)) this.wiring.linker.dispatch.member(guessed(site), ANYTHING, name, Use.Call);
      if (site.owner.kind === Kind.Class) this.access(site, name);
    }
    if (ANY_MODEL.has(text)) this.makeAll(site);
  }

  /** An attribute may lead to the rows of another model. */
  access(site: Site, name: string): void {
    for (const model of this.byAccessor.get(name) ?? []) this.make(site, model);
    if (ANY_MODEL.has(name)) this.makeAll(site);
  }

  /** If the model `Order` has such a method, a template's `order.total` is not that of a model with an unlike name. */
  callInTemplate(site: Site, receiver: string, name: string): void {
    const { classes } = this.wiring.evaluator;
    const { dispatch } = this.wiring.linker;
    const word = receiver.replaceAll("_", "").toLowerCase();
    const isMeant = (type: Def): boolean =>
      !this.all.has(type) || classes.lineageOf(type).some((one) => one.name.toLowerCase().includes(word));
    if (this.named(word).some((model) => classes.find(model, name)?.defs.length)) {
      const holders = classes.methodsNamed(name).flatMap((method) => classes.holdersOf(method));
      const meant = holders.flatMap((type) => classes.familyOf(type)).filter(isMeant);
      const receivers = meant.map((type) => type.as(Kind.Instance));
      dispatch.member(guessed(site), receivers, name, Use.Call);
    } else dispatch.member(site, ANYTHING, name, Use.Call);
    this.access(site, name);
  }

  private makeAll(site: Site): void {
    for (const model of this.all) this.make(site, model);
  }

  /** The models that a class, or a text such as `shop.Order`, stands for. */
  meantBy(term: Term): Def[] {
    return [
      ...term.definitions().filter((def) => this.all.has(def)),
      ...term.texts().flatMap((text) => this.named(text)),
    ];
  }

  link(): void {
    const { wiring } = this;
    const { classes } = wiring.evaluator;
    for (const call of this.units.flatMap((unit) => wiring.calls(unit, SAVE))) {
      const site = { ...wiring.siteOf(call), info: Weight.Step };
      for (const model of this.queriedBy(call.term.inner.inner))
        for (const save of classes.find(model, "save")?.defs ?? []) wiring.linker.run(site, save);
    }
    for (const call of this.units.flatMap((unit) => wiring.calls(unit, USER_GETTERS)))
      for (const user of this.users) this.make(wiring.siteOf(call), user);
    // A test case's fixtures fill any table.
    for (const type of this.units.filter(({ isTest }) => isTest).flatMap(({ defs }) => defs)) {
      if (type.kind === Kind.Class && classes.membersOf(type).has("fixtures")) this.makeAll(siteAt(type.node, type));
    }
    for (const model of this.all) {
      // A manager's own `get_queryset` starts every query.
      const managers = wiring.evaluator.members
        .own(model, "objects")
        .flatMap((one) => (one.kind === Kind.Instance ? [one.def] : []));
      for (const method of managers.flatMap((manager) => methodsOf(wiring, manager)))
        if (method.name === "get_queryset") wiring.linker.run(siteAt(model.node, model, Weight.Step), method);
    }
  }

  private make(site: Site, model: Def): void {
    this.wiring.linker.creation.make(guessed(site), model);
  }

  private named(text: string): Def[] {
    return this.byName.get(text.slice(text.lastIndexOf(".") + 1).toLowerCase()) ?? [];
  }

  private relationsOf(model: Def): Term[] {
    return this.wiring.evaluator.classes
      .lineageOf(model)
      .flatMap(({ unit, definition }) => this.wiring.term(unit, definition.value).items)
      .flatMap(({ inner: field }) => field.unit.options(field.inner.id).map((id) => this.wiring.term(field.unit, id)))
      .filter((value) => value.isCall && RELATIONS.has(value.inner.name));
  }

  /** The standard manager, a query set of it, or a test case's client: they have none of the project's methods. */
  private isDjangos(term: Term): boolean {
    const { members, classes } = this.wiring.evaluator;
    if (term.isCall) return GIVE_MODELS.has(term.inner.name) && this.isDjangos(term.inner.inner);
    if (term.op !== Op.Member || (term.name !== "objects" && term.name !== "client")) return false;
    const holders = term.inner.values();
    return (
      holders.length > 0 &&
      holders.every((holder) => {
        if (holder.kind === Kind.External) return term.name === "objects" && holder.path.startsWith("django.");
        const type = holder.kind === Kind.Class ? holder : holder.kind === Kind.Instance ? holder.def : undefined;
        const bases = type ? classes.outsideBasesOf(type) : [];
        const isStandard = bases.length > 0 && bases.every((path) => PLAIN_BASE.test(path) || TEST_CASE.test(path));
        return isStandard && [term.name, "client_class"].every((name) => members.own(holder, name).length === 0);
      })
    );
  }

  private resultOf(call: Term): Values | undefined {
    const { inner: callee } = call;
    const { name } = callee;
    let models: Def[] = [];
    if (callee.op === Op.Member && GIVE_ONE.has(name)) models = this.queriedBy(callee.inner);
    else if (name === "get_object_or_404" && call.args[0])
      models = [...this.meantBy(call.args[0]), ...this.queriedBy(call.args[0])];
    else if (RELATIONS.has(name) && name !== "ManyToManyField" && call.args[0]) models = this.meantBy(call.args[0]);
    return models.length > 0 ? models.map((model) => model.as(Kind.Instance)) : undefined;
  }

  /** The model whose rows a manager or a query set holds. */
  private queriedBy(query: Term): Def[] {
    let term = query;
    while (term.isCall && GIVE_MODELS.has(term.inner.name)) term = term.inner.inner;
    return term.op === Op.Member && term.name === "objects" ? this.meantBy(term.inner) : [];
  }
}
