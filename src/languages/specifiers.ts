// Specifiers that the indexer makes up and the resolver knows. No real one starts with `<`.

/** The importing file itself. */
export const OWN_MODULE = "<self>";

/** The package that `jsxImportSource` names in the project's configuration. */
export const CONFIGURED_JSX_RUNTIME = "<jsx>";
