// Specifiers that the indexer makes up and the resolver knows. No real one starts with `<`.

/** The importing file itself. */
export const OWN_MODULE = "<self>";

/** The package that `jsxImportSource` names in the project's configuration. */
export const CONFIGURED_JSX_RUNTIME = "<jsx>";

/** What guards the tests that a source file holds, and the name of the definition that stands for them. */
export const IN_SOURCE = "import.meta.vitest";
