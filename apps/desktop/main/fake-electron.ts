/**
 * For tests: as much of Electron's API as the shell uses. Its declarations give
 * the types, and its documentation the rules, such as what must wait for `ready`.
 */
import type * as Electron from "electron";
import { EventEmitter } from "node:events";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { CONNECT_MESSAGE } from "../shell.ts";
import type { ElectronApi } from "./electron.ts";

/** Some members of one of Electron's objects. Its events are a plain emitter's. */
type Some<Real> = Partial<Omit<Real, keyof EventEmitter>>;

type HandlerOf<Setter extends (...args: never[]) => void> =
  Parameters<Setter>[0];

interface FakeState {
  windows: FakeWindow[];
  schemes: Electron.CustomScheme[] | undefined;
  protocols: Record<string, Parameters<Electron.Protocol["handle"]>[1]>;
  handlers: {
    windowOpen?: HandlerOf<Electron.WebContents["setWindowOpenHandler"]>;
    request?: HandlerOf<Electron.Session["setPermissionRequestHandler"]>;
    check?: HandlerOf<Electron.Session["setPermissionCheckHandler"]>;
    device?: HandlerOf<Electron.Session["setDevicePermissionHandler"]>;
  };
  menu?: unknown;
  handover?: unknown;
  appId?: string;
  hasQuit: boolean;
  exitCode?: number;
  /** What each message box said. */
  messages: Electron.MessageBoxOptions[];
  /** What the next dialog gives. */
  answer?: unknown;
}

/** Unlike Node's own port, it has only `on`, and reports only the far end's close. */
class FakePort extends EventEmitter implements Electron.MessagePortMain {
  readonly #port: MessagePort;
  #isClosed = false;

  constructor(port: MessagePort) {
    super();
    this.#port = port;
    port.on("close", () => this.#isClosed || this.emit("close"));
  }
  start(): void {
    this.#port.on("message", (data: unknown) =>
      this.emit("message", { data, ports: [] } satisfies Electron.MessageEvent),
    );
  }
  postMessage(data: unknown): void {
    this.#port.postMessage(data);
  }
  close(): void {
    this.#isClosed = true;
    this.#port.close();
  }
}

class FakeContents
  extends EventEmitter
  implements Some<Omit<Electron.WebContents, "mainFrame">>
{
  readonly mainFrame = { origin: "null" } satisfies Some<Electron.WebFrameMain>;
  readonly #state: FakeState;
  url = "";

  constructor(state: FakeState) {
    super();
    this.#state = state;
  }
  getURL(): string {
    return this.url;
  }
  setWindowOpenHandler(
    handler: HandlerOf<Electron.WebContents["setWindowOpenHandler"]>,
  ): void {
    this.#state.handlers.windowOpen = handler;
  }
}

class FakeWindow
  extends EventEmitter
  implements Some<Omit<Electron.BrowserWindow, "webContents">>
{
  readonly options: Electron.BrowserWindowConstructorOptions;
  readonly webContents: FakeContents;
  readonly #state: FakeState;
  page: Response | undefined;
  file: string | undefined;
  edited = false;
  focused = 0;
  reloads = 0;
  #isDestroyed = false;

  constructor(
    state: FakeState,
    options: Electron.BrowserWindowConstructorOptions,
  ) {
    super();
    this.#state = state;
    this.options = options;
    this.webContents = new FakeContents(state);
  }
  async loadURL(url: string): Promise<void> {
    const { protocol, host } = new URL(url);
    const scheme = protocol.slice(0, -1);
    const serve = this.#state.protocols[scheme];
    if (!serve) throw new Error(`ERR_UNKNOWN_URL_SCHEME loading '${url}'`);
    this.webContents.url = url;
    const isStandard = this.#state.schemes?.some(
      (custom) => custom.scheme === scheme && custom.privileges?.standard,
    );
    if (isStandard) this.webContents.mainFrame.origin = `${protocol}//${host}`;
    this.page = await serve(new Request(url));
  }
  close(): void {
    this.#isDestroyed = true;
    this.webContents.emit("destroyed");
    this.emit("closed");
  }
  reload(): void {
    this.#alive().reloads++;
  }
  focus(): void {
    this.#alive().focused++;
  }
  isMinimized(): boolean {
    return false;
  }
  isDestroyed(): boolean {
    return this.#isDestroyed;
  }
  setRepresentedFilename(file: string): void {
    this.#alive().file = file;
  }
  setDocumentEdited(edited: boolean): void {
    this.#alive().edited = edited;
  }
  #alive(): this {
    if (this.#isDestroyed) throw new TypeError("Object has been destroyed");
    return this;
  }
}

export interface FakeElectron {
  /** The module, as the main process sees it. */
  electron: Record<keyof ElectronApi, object>;
  state: FakeState;
  /** Electron does this once the app's entry has been evaluated. */
  becomeReady(): void;
  /** The module, as the preload script in that window sees it. */
  preloadModule(window: FakeWindow): {
    ipcRenderer: Some<Electron.IpcRenderer>;
  };
  /** Does what the page and the preload script do. Gives the page's end. */
  sendPort(sender: FakeContents, senderFrame?: object | null): MessagePort;
}

export function fakeElectron({
  isFirstInstance = true,
  isPackaged = false,
} = {}): FakeElectron {
  const state: FakeState = {
    windows: [],
    schemes: undefined,
    protocols: {},
    handlers: {},
    hasQuit: false,
    messages: [],
  };
  let isReady = false;
  const needs = (readiness: boolean): void => {
    if (isReady !== readiness)
      throw new Error(`called when ready is ${isReady}`);
  };
  // A test sets the answer that fits the dialog which it expects.
  const answer = <Answer>(): Answer => (needs(true), state.answer as Answer);

  const app: EventEmitter = Object.assign(new EventEmitter(), {
    isPackaged,
    whenReady: () =>
      new Promise((resolve) =>
        isReady ? resolve() : app.once("ready", resolve),
      ),
    requestSingleInstanceLock(data) {
      state.handover = structuredClone(data);
      return isFirstInstance;
    },
    setAppUserModelId: (id) => void (state.appId = id),
    addRecentDocument: () => {},
    quit: () => void (state.hasQuit = true),
    exit: (code = 0) => void (state.exitCode = code),
  } satisfies Some<Electron.App>);

  const defaultSession = {
    setPermissionRequestHandler: (handler) =>
      void (state.handlers.request = handler),
    setPermissionCheckHandler: (handler) =>
      void (state.handlers.check = handler),
    setDevicePermissionHandler: (handler) =>
      void (state.handlers.device = handler),
    setSpellCheckerEnabled: () => {},
  } satisfies Some<Electron.Session>;

  const ipcMain = new EventEmitter();
  const electron = {
    app,
    ipcMain,
    BrowserWindow: class extends FakeWindow {
      constructor(options: Electron.BrowserWindowConstructorOptions) {
        needs(true);
        super(state, options);
        state.windows.push(this);
        app.emit("web-contents-created", {}, this.webContents);
      }
    },
    nativeTheme: {
      shouldUseDarkColors: false,
    } satisfies Some<Electron.NativeTheme>,
    dialog: {
      showOpenDialog: async () => answer<Electron.OpenDialogReturnValue>(),
      showSaveDialog: async () => answer<Electron.SaveDialogReturnValue>(),
      async showMessageBox(
        first: Electron.BaseWindow | Electron.MessageBoxOptions,
        options?: Electron.MessageBoxOptions,
      ) {
        if ("message" in first) state.messages.push(first);
        else if (options) state.messages.push(options);
        return answer<Electron.MessageBoxReturnValue>();
      },
      showMessageBoxSync: () => answer<number>(),
      showErrorBox: (message, detail) =>
        void state.messages.push({ type: "error", message, detail }),
    } satisfies Some<Electron.Dialog>,
    Menu: {
      // The shell only hands the menu back, and tests read its template.
      buildFromTemplate: (template) => template as unknown as Electron.Menu,
      setApplicationMenu: (menu) => void (needs(true), (state.menu = menu)),
    } satisfies Some<typeof Electron.Menu>,
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        needs(false);
        if (state.schemes) throw new Error("schemes are registered only once");
        state.schemes = schemes;
      },
      handle(scheme, handler) {
        needs(true);
        state.protocols[scheme] = handler;
      },
    } satisfies Some<Electron.Protocol>,
    session: {
      get defaultSession() {
        needs(true);
        return defaultSession;
      },
    },
  };

  const deliver = (
    channel: string,
    sender: FakeContents,
    senderFrame: object | null,
    ports: MessagePort[],
  ): void =>
    void ipcMain.emit(channel, {
      sender,
      senderFrame,
      ports: ports.map((port) => new FakePort(port)),
    } satisfies Partial<Record<keyof Electron.IpcMainEvent, unknown>>);

  return {
    electron,
    state,
    becomeReady() {
      isReady = true;
      app.emit("ready");
    },
    preloadModule: ({ webContents }) => ({
      ipcRenderer: {
        postMessage: (channel, _message, ports = []) =>
          // The declarations name the page's ports, for which Node's stand in.
          deliver(
            channel,
            webContents,
            webContents.mainFrame,
            ports as unknown as MessagePort[],
          ),
      },
    }),
    sendPort(sender, senderFrame = sender.mainFrame) {
      const { port1, port2 } = new MessageChannel();
      deliver(CONNECT_MESSAGE, sender, senderFrame, [port2]);
      return port1;
    },
  };
}
