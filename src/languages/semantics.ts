import type { Project, ProjectFile } from "../project/types.js";
import type { FileIndex, Import } from "./file-index.js";

/** Where an import leads. It leaves the project when all of this is empty. */
export interface Resolution {
  /** The keys of the modules that it may name. */
  modules: string[];
  /** The files that it loads, code or not. */
  loads: string[];
  /** Names to look up in turn, when the specifier goes on past the module. */
  members?: string[];
  /** It names a file of the project that is not there: the paths that were tried. */
  missing?: string[];
}

export const OUTSIDE: Resolution = { modules: [], loads: [] };

/** How one language's files find each other, in one project. A module is known by a key of the language's choosing. */
export interface ModuleSystem {
  resolve(from: ProjectFile, entry: Import): Resolution;
  /** The module that a file belongs to. */
  moduleOf(path: string): string;
  submodule?(module: string, name: string): string | undefined;
  /** Users of the package can import the module. */
  isPublic(file: ProjectFile): boolean;
  /** The names that the module imports are among those that it offers. */
  offersImports?(module: string): boolean;
  /** The file is built only for some platforms, or under a tag. */
  isVariant?(path: string): boolean;
}

/** What the graph must be told about a language. */
export interface Semantics {
  modules(project: Project, indexes: ReadonlyMap<string, FileIndex>): ModuleSystem;
  /** The files of a module see each other's names, and a type has no subtypes but satisfies interfaces by its methods. */
  isStatic: boolean;
  /** Other files can use only the names that a file exports. */
  hidesNames?: boolean;
  overloadsOperators?: boolean;
  /** Where a method loses its object when it is passed on: the methods of a function that give it one again. */
  binders?: ReadonlySet<string>;
  /** The names of the object whose members every file sees. */
  globalObjects?: string[];
  /** A record is a dictionary, whose keys are not its members. */
  hasDictionaries?: boolean;
  /** The methods that run when a class is called. */
  constructors: string[];
  /** The one of them whose result the call gives. */
  allocator?: string;
  /** The method that runs when an instance is called. */
  callMethod?: string;
  /** The method by which an object that a class holds makes up the value of that field. */
  descriptorMethod?: string;
  /** The method that serves when a class lacks another. */
  standIns?: ReadonlyMap<string, string>;
  /** For a method of a standard collection, the one that it calls on each element. */
  passedToElements?: ReadonlyMap<string, string>;
  /** The names by which code expects a method with `Trait.Fails` to do so. */
  stubFailure?: RegExp;
  /** The member under which a decorated function keeps what it wraps. */
  undecorated?: string;
  /** The function that supplies the names that a module lacks. */
  missingName?: string;
  /** The method of a class that runs when a subclass is defined. */
  subclassHook?: string;
  /** The runtime or standard library may call this method on any value of its class, which `has` other methods. */
  isImplicit(name: string, has: (other: string) => boolean, parameterCount?: number): boolean;
  /** A type that embeds this one from outside has that method, as far as `isImplicit` asks for it. */
  brings?(base: string, method: string): boolean;
  /** A method by which a decoder makes a value of a type that no code creates. */
  isDecoder?(name: string): boolean;
  /** A name by which libraries look for a method, unless the project itself does. */
  isProtocol?(name: string): boolean;
  /** What is got by this path comes from a library that may call any method of a value that it is given. */
  isLibrary(origin: string, dependencies: ReadonlySet<string>): boolean;
  /** What is got by this path cannot be a value of the project's that has this method. */
  isClosed?(origin: string, method: string): boolean;
  /** Base classes from outside that call no other methods of a subclass than the implicit ones. */
  passiveBases: RegExp;
  /** Decorators that only wrap or describe a function. */
  passiveDecorators: ReadonlySet<string>;
  /** A subclass of a standard collection or emitter has these called by code that takes it for one. */
  collectionMethods: ReadonlySet<string>;
  /** Methods of standard collections that give one element, and those that give the same elements. */
  elementMethods: ReadonlySet<string>;
  sameElementsMethods: ReadonlySet<string>;
  /** Functions that give their first argument the members of the others. */
  mixers: ReadonlySet<string>;
}
