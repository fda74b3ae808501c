/** As much of Electron's API as the shell uses, after its documentation. */
import { EventEmitter } from "node:events";
import { MessageChannel } from "node:worker_threads";
import { CONNECT_MESSAGE } from "../shell.ts";

/** Unlike Node's own port, it has only `on`, and reports only the far end's close. */
class MessagePortMain extends EventEmitter {
  #port;
  #isClosed = false;

  constructor(port) {
    super();
    this.#port = port;
    port.on("close", () => this.#isClosed || this.emit("close"));
  }
  start() {
    this.#port.on("message", (data) => this.emit("message", { data }));
  }
  postMessage(data) {
    this.#port.postMessage(data);
  }
  close() {
    this.#isClosed = true;
    this.#port.close();
  }
}

export function fakeElectron({ isFirstInstance = true } = {}) {
  const state = {
    windows: [],
    schemes: [],
    protocols: {},
    handlers: {},
    menu: undefined,
    handover: undefined,
    hasQuit: false,
    /** What the next dialog gives. */
    answer: undefined,
  };
  let isReady = false;
  const ready = Promise.resolve().then(() => void (isReady = true));
  const needs = (readiness) => {
    if (isReady !== readiness)
      throw new Error(`called when ready is ${isReady}`);
  };
  const app = Object.assign(new EventEmitter(), {
    whenReady: () => ready,
    requestSingleInstanceLock: (data) => (
      (state.handover = data),
      isFirstInstance
    ),
    quit: () => void (state.hasQuit = true),
    addRecentDocument: () => {},
  });

  class BrowserWindow extends EventEmitter {
    constructor(options) {
      needs(true);
      super();
      const contents = Object.assign(new EventEmitter(), {
        mainFrame: { origin: "null" },
        getURL: () => this.url,
        setWindowOpenHandler: (handler) =>
          (state.handlers.windowOpen = handler),
      });
      Object.assign(this, {
        options,
        webContents: contents,
        focused: 0,
        reloads: 0,
      });
      state.windows.push(this);
      app.emit("web-contents-created", {}, contents);
    }
    async loadURL(url) {
      const { protocol, host } = new URL(url);
      this.url = url;
      this.webContents.mainFrame.origin = `${protocol}//${host}`;
      this.page = await state.protocols[protocol.slice(0, -1)](
        new Request(url),
      );
    }
    close() {
      this.webContents.emit("destroyed");
      this.emit("closed");
    }
    reload = () => this.reloads++;
    focus = () => void this.focused++;
    isMinimized = () => false;
    isDestroyed = () => false;
    setRepresentedFilename = (file) => (this.file = file);
    setDocumentEdited = (edited) => (this.edited = edited);
  }

  const defaultSession = {
    setPermissionRequestHandler: (handler) =>
      (state.handlers.request = handler),
    setPermissionCheckHandler: (handler) => (state.handlers.check = handler),
    setDevicePermissionHandler: (handler) => (state.handlers.device = handler),
    setSpellCheckerEnabled: () => {},
  };
  const electron = {
    app,
    BrowserWindow,
    ipcMain: new EventEmitter(),
    nativeTheme: { shouldUseDarkColors: false },
    dialog: {
      showOpenDialog: async () => state.answer,
      showSaveDialog: async () => state.answer,
      showMessageBox: async () => state.answer,
      showMessageBoxSync: () => state.answer,
    },
    Menu: {
      buildFromTemplate: (template) => template,
      setApplicationMenu: (menu) => (needs(true), (state.menu = menu)),
    },
    protocol: {
      registerSchemesAsPrivileged: (schemes) => (
        needs(false),
        (state.schemes = schemes)
      ),
      handle: (scheme, handler) => (
        needs(true),
        (state.protocols[scheme] = handler)
      ),
    },
    session: {
      get defaultSession() {
        needs(true);
        return defaultSession;
      },
    },
  };

  /** Does what the page and the preload script do. Gives the page's end. */
  const sendPort = (sender, senderFrame = sender.mainFrame) => {
    const { port1, port2 } = new MessageChannel();
    electron.ipcMain.emit(CONNECT_MESSAGE, {
      sender,
      senderFrame,
      ports: [new MessagePortMain(port2)],
    });
    return port1;
  };
  return { electron, state, sendPort };
}
