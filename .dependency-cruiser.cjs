const ENGINE = "^packages/engine/";
const PURE = `${ENGINE}(presentation/|runtime/json\\.ts)`;
const TESTS = "\\.(test|fixture)\\.tsx?$";

/**
 * Imports point one way.
 * @type {import("dependency-cruiser").IConfiguration}
 */
module.exports = {
  forbidden: [
    {
      name: "packages-know-no-app",
      from: { path: "^packages/", pathNot: TESTS },
      to: { path: "^apps/" },
    },
    {
      name: "engine-is-the-bottom",
      from: { path: ENGINE, pathNot: TESTS },
      to: {
        path: "^packages/|node_modules/(electron|react|react-dom)/",
        pathNot: `${ENGINE}`,
      },
    },
    {
      name: "operations-are-the-top-of-the-engine",
      from: {
        path: ENGINE,
        pathNot: [`${ENGINE}(operations/|index\\.ts)`, TESTS],
      },
      to: { path: `${ENGINE}(operations/|index\\.ts)` },
    },
    {
      name: "runtime-stands-alone",
      from: { path: `${ENGINE}runtime/`, pathNot: TESTS },
      to: { path: ENGINE, pathNot: `${ENGINE}(runtime|node_modules)/` },
    },
    {
      name: "apps-use-the-engine-by-its-entries",
      from: { path: "^(apps|packages/(mcp-bridge|registry))/", pathNot: TESTS },
      to: {
        path: ENGINE,
        pathNot: `${ENGINE}(index|standalone|operations/rpc|presentation/index|registry/wire|runtime/cached-script|runtime/sandbox/pool)\\.ts$`,
      },
    },
    {
      name: "registry-knows-only-the-engine",
      from: { path: "^packages/registry/", pathNot: TESTS },
      to: { path: "^packages/mcp-bridge/" },
    },
    {
      name: "registry-is-loaded-on-demand",
      from: { path: "^(apps|packages/mcp-bridge)/", pathNot: TESTS },
      to: {
        path: "^packages/registry/",
        pathNot: "/on-demand\\.ts$",
        dependencyTypesNot: ["type-only", "dynamic-import"],
      },
    },
    {
      name: "renderer-takes-only-types-and-pure-functions",
      from: { path: "^apps/desktop/renderer/", pathNot: TESTS },
      to: {
        path: "^(packages|apps/cli|apps/desktop/main)/",
        pathNot: `${ENGINE}presentation/`,
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "renderer-has-no-node",
      from: {
        path: ["^apps/desktop/renderer/", PURE],
        pathNot: TESTS,
      },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "presentation-is-pure",
      from: { path: PURE, pathNot: TESTS },
      to: {
        path: ENGINE,
        pathNot: PURE,
        dependencyTypesNot: ["type-only"],
      },
    },
    {
      name: "no-cycles",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ].map((rule) => ({ severity: /** @type {const} */ ("error"), ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(apps/desktop/out|packages/engine/assets)/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
