# `npm run dist` packs the app for this machine's system and processor, into out/.
appId: dev.rotifer.workbench
productName: Rotifer Workbench
copyright: Licensed under Apache-2.0
electronVersion: 45.8.3
artifactName: rotifer-workbench-${version}-${os}-${arch}.${ext}
icon: apps/desktop/renderer/public/icon.svg
publish: null

directories:
  app: apps/desktop
  buildResources: apps/desktop/packaging
  output: out

extraMetadata:
  # Installers name their package and their folder after this.
  name: rotifer-workbench
  description: Turn a TypeScript function into a sandboxed, tested and ranked tool.
  author: Rotifer Workbench
  desktopName: rotifer-workbench.desktop
  # A deb must name one, and the project has no site.
  homepage: file:///opt/rotifer-workbench/resources/app.asar.unpacked/docs/

files:
  - out/**
  - "!**/node_modules/node-addon-api/**"
  - "!**/node_modules/better-sqlite3/{deps,src,build}/**"
  - "!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)"
  - "!**/node_modules/esbuild/{bin/**,install.js}"
  # TypeScript's libraries are in the engine's assets.
  - "!**/node_modules/typescript/bin/**"
  - "!**/node_modules/typescript/lib/{*/**,!(typescript.js)}"

# better-sqlite3 13 ships one binary per platform, which Electron can load.
npmRebuild: false
afterPack: apps/desktop/packaging/after-pack.js

# The engine runs from real files; apps/desktop/main/asar.ts says why.
asarUnpack:
  - package.json
  - out/**
  - "**/node_modules/{esbuild,@esbuild,better-sqlite3,typescript}/**"

extraResources:
  # The command's errors point to these pages.
  - from: docs
    to: app.asar.unpacked/docs
    filter: "**/*.md"
  - from: LICENSE
    to: LICENSE

electronFuses:
  # The launchers, and genes that run unsandboxed, use the binary as Node.
  runAsNode: true
  # Off, it would ignore NODE_EXTRA_CA_CERTS too, which a team's registry may need.
  enableNodeOptionsEnvironmentVariable: true
  enableNodeCliInspectArguments: false
  # These two pin the archive's index. They do not check the unpacked files.
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # The window is served from app://, and never from file://.
  grantFileProtocolExtraPrivileges: false
  # The window keeps no cookie, and this would ask for the user's keychain.
  enableCookieEncryption: false
  loadBrowserProcessSpecificV8Snapshot: false
  # Setting a fuse breaks Electron's own signature, and Apple silicon runs nothing without one.
  resetAdHocDarwinSignature: true

linux:
  # An AppImage may start Electron with --no-sandbox, and moves at each launch.
  target: deb
  category: Development
  executableName: rotifer-workbench
  syncDesktopName: true
  desktop:
    entry:
      Name: Rotifer Workbench
  maintainer: Rotifer Workbench
  extraResources: &shell-launchers
    - from: apps/desktop/launchers/rotifer
      to: bin/rotifer
    - from: apps/desktop/launchers/rotifer
      to: bin/rotifer-mcp

mac:
  target: dmg
  category: public.app-category.developer-tools
  # V8 compiles JavaScript and WebAssembly, which the hardened runtime must allow.
  entitlements: apps/desktop/packaging/entitlements.mac.plist
  entitlementsInherit: apps/desktop/packaging/entitlements.mac.plist
  extraResources: *shell-launchers
  extendInfo:
    # Without this, the Dock takes no dropped folder and lists no recent one.
    CFBundleDocumentTypes:
      - CFBundleTypeName: Folder
        CFBundleTypeRole: Editor
        LSHandlerRank: Alternate
        LSItemContentTypes: [public.folder]

win:
  # It installs for the user alone, and each version into the same folder.
  target: nsis
  extraResources:
    - from: apps/desktop/launchers
      to: bin
      filter: "*.cmd"
