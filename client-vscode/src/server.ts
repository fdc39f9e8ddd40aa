// The server's life, and the way to ask it something.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { ImportedFiles, SELECTOR } from "./documents";
import { serverCommand } from "./launch";
import { didChangeNotification } from "./protocol";
import { SECTION, serverSettings } from "./settings";

const NO_PYTHON =
  "agentreads needs Python 3.11 or later, and found none. Install it, or name one in the setting agentreads.python.";

class Client extends lsp.LanguageClient {
  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { agentreadsViews: true };
  }

  sendSettings(): Promise<void> {
    const settings = { [SECTION]: serverSettings() };
    return this.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
  }
}

export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("agentreads", { log: true });
  /** Why it is not running, if it should be. */
  problem: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  /** Earlier answers may be out of date. */
  readonly onDidChange = this.changed.event;

  private running: { client: Client; imported: ImportedFiles } | undefined;
  private lastRestart: Promise<void> | undefined;
  private readonly told = new Set<string>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.log,
      vscode.workspace.onDidChangeConfiguration((event) => this.followSettings(event)),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.lastRestart && this.restart()),
    );
  }

  /** Starts it, unless that has been tried. */
  start(): Promise<void> {
    return this.lastRestart ?? this.restart();
  }

  /** Restarts run one at a time. */
  restart(): Promise<void> {
    this.lastRestart = (this.lastRestart ?? Promise.resolve()).then(async () => {
      await this.stop();
      this.problem = await this.launch();
      this.changed.fire();
      if (this.problem) {
        void this.tellOnce(this.problem);
      }
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.running?.client;
    this.running = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(`The server did not stop: ${String(error)}`));
  }

  /** Undefined if the server is not running, or fails to answer. */
  async ask<P, R>(type: lsp.RequestType<P, R, void>, params: P): Promise<R | undefined> {
    await this.lastRestart;
    const client = this.running?.client;
    try {
      return client?.isRunning() ? await client.sendRequest<R>(type.method, params) : undefined;
    } catch (error) {
      this.log.error(`${type.method} failed: ${String(error)}`);
      return undefined;
    }
  }

  /** Makes sure that the server gets this document's unsaved text. */
  serve(document: vscode.TextDocument): void {
    this.running?.imported.serve(document);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Gives the problem, if there is one. */
  private async launch(): Promise<string | undefined> {
    const command = await serverCommand(this.context, this.log);
    if (!command) {
      return NO_PYTHON;
    }
    this.log.info(`Starting ${[command.command, ...(command.args ?? [])].join(" ")}`);
    const client = new Client(SECTION, "agentreads", command, {
      documentSelector: SELECTOR,
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      // No initializationOptions: the server would keep those even after the user has removed the setting.
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map((item) => (item.section === SECTION ? serverSettings() : null)),
          didChangeConfiguration: (): Promise<void> => client.sendSettings(),
        },
      },
    });
    client.onNotification(didChangeNotification, () => this.changed.fire());
    try {
      await client.start();
      await client.sendSettings();
    } catch (error) {
      this.log.error(String(error));
      return `agentreads could not start ${command.command}.`;
    }
    this.running = { client, imported: new ImportedFiles(client) };
    client.onDidChangeState(({ newState }) => this.followRecovery(client, newState));
    await vscode.commands.executeCommand("setContext", "agentreads.hasStarted", true);
    return undefined;
  }

  /** The client restarts a server that crashes, a few times, and forgets what we registered. */
  private followRecovery(client: Client, state: lsp.State): void {
    if (this.running?.client === client) {
      this.running.imported = new ImportedFiles(client);
      this.problem = state === lsp.State.Running ? undefined : "The agentreads server has stopped.";
      this.changed.fire();
    }
  }

  private async followSettings(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (this.lastRestart && ["python", "executable"].some((key) => event.affectsConfiguration(`${SECTION}.${key}`))) {
      await this.restart();
    }
  }

  private async tellOnce(problem: string): Promise<void> {
    if (this.told.has(problem)) {
      return;
    }
    this.told.add(problem);
    const choice = await vscode.window.showErrorMessage(problem, "Open Settings", "Show Log");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", `@ext:${this.context.extension.id}`);
    } else if (choice) {
      this.log.show();
    }
  }
}
