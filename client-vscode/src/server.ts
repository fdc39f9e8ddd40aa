// The server's life, and the way to ask it something.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Client, messageOf } from "./client";
import { ImportedFiles } from "./documents";
import { type Candidate, candidates, serverCommand } from "./launch";
import { didChangeNotification } from "./protocol";
import { SECTION } from "./settings";

const NO_PYTHON = "agentreads needs Python 3.11 or later, and found none that starts.";
const GET_PYTHON = "[Download Python](https://www.python.org/downloads/), or name one in the setting agentreads.python.";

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
      this.report(await this.launch());
      await vscode.commands.executeCommand("setContext", "agentreads.hasStarted", true);
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.running?.client;
    this.running = undefined;
    const wasRunning = client?.isRunning();
    await client?.dispose().catch((error: unknown) => {
      if (wasRunning) {
        this.log.warn(`The server did not stop: ${String(error)}`);
      }
    });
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

  /** For a command of the user's, which must not fail in silence. */
  async askOrTell<P, R>(type: lsp.RequestType<P, R, void>, params: P): Promise<R | undefined> {
    await this.start();
    const answer = await this.ask(type, params);
    if (answer === undefined) {
      void this.offerRestart();
    }
    return answer;
  }

  whyNoAnswer(): string {
    return this.problem ?? "The agentreads server gave no answer. Its log says why.";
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
    for await (const candidate of candidates(this.context, this.log)) {
      try {
        await this.run(candidate);
        return undefined;
      } catch (error) {
        this.passOver(candidate, messageOf(error));
      }
    }
    void this.tellOnce(vscode.window.showErrorMessage, `${NO_PYTHON} ${GET_PYTHON}`);
    return NO_PYTHON;
  }

  private passOver({ program, setting }: Candidate, reason: string): void {
    this.log.info(`${program} will not do: ${reason}`);
    if (setting) {
      const message = `The setting ${SECTION}.${setting} is ignored, because ${program} does not start: ${reason}`;
      // In a notification, [text](target) would be a link.
      void this.tellOnce(vscode.window.showWarningMessage, message.replaceAll("](", "] ("));
    }
  }

  private async run(candidate: Candidate): Promise<void> {
    const command = await serverCommand(this.context, candidate);
    this.log.info(`Starting ${[command.command, ...(command.args ?? [])].join(" ")}`);
    const client = new Client(command, this.log);
    client.onNotification(didChangeNotification, () => this.changed.fire());
    await client.launch();
    this.running = { client, imported: new ImportedFiles(client) };
    client.onDidChangeState(({ newState }) => this.followRecovery(client, newState));
  }

  /** The client restarts a server that crashes, a few times, and forgets what we registered. */
  private followRecovery(client: Client, state: lsp.State): void {
    if (this.running?.client === client) {
      this.running.imported = new ImportedFiles(client);
      this.report(state === lsp.State.Running ? undefined : "The agentreads server has stopped.");
    }
  }

  private report(problem: string | undefined): void {
    this.problem = problem;
    void vscode.commands.executeCommand("setContext", "agentreads.isStopped", Boolean(problem));
    this.changed.fire();
  }

  private async followSettings(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (this.lastRestart && ["python", "executable"].some((key) => event.affectsConfiguration(`${SECTION}.${key}`))) {
      await this.restart();
    } else if (event.affectsConfiguration(SECTION)) {
      await this.lastRestart;
      await (this.running?.client.isRunning() && this.running.client.sendSettings());
    }
  }

  private async offerRestart(): Promise<void> {
    const choice = await vscode.window.showWarningMessage(this.whyNoAnswer(), "Restart", "Show Log");
    if (choice === "Restart") {
      await this.restart();
    } else if (choice) {
      this.log.show();
    }
  }

  private async tellOnce(show: typeof vscode.window.showErrorMessage, problem: string): Promise<void> {
    if (this.told.has(problem)) {
      return;
    }
    this.told.add(problem);
    const choice = await show(problem, "Open Settings", "Show Log");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", `@ext:${this.context.extension.id}`);
    } else if (choice) {
      this.log.show();
    }
  }
}
