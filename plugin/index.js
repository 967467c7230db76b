// No default export: the host would then not see `inject`.
export { apply, inject, name } from "../dist/plugin.js";
