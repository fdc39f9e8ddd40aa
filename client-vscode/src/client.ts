// One attempt to run the server.

import { setTimeout as delay } from "node:timers/promises";
import type * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { SELECTOR } from "./documents";
import { SECTION, serverSettings } from "./settings";

const START_TIMEOUT_MS = 90_000;

/** Until it has started, a failure is neither shown nor retried: the caller has other commands to try. */
export class Client extends lsp.LanguageClient {
  private hasStarted = false;

  constructor(command: lsp.Executable, log: vscode.LogOutputChannel) {
    super(SECTION, "agentreads", command, {
      documentSelector: SELECTOR,
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      // No initializationOptions: the server would keep those even after the user has removed the setting.
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map((item) => (item.section === SECTION ? serverSettings() : null)),
          // The library would also send them to a server that the same change is ending.
          didChangeConfiguration: () => Promise.resolve(),
        },
      },
    });
  }

  /** Rejects if the server ends, or never answers. */
  async launch(): Promise<void> {
    try {
      await Promise.race([this.start(), delay(START_TIMEOUT_MS, undefined, { ref: false })]);
      if (!this.isRunning()) {
        throw new Error("it did not answer as a language server");
      }
      await this.sendSettings();
      this.hasStarted = true;
    } catch (error) {
      // This ends the process, and then complains that the client was not running.
      await this.dispose().catch(() => undefined);
      throw new Error(error instanceof lsp.ResponseError ? "it ended at once" : messageOf(error), { cause: error });
    }
  }

  override createDefaultErrorHandler(maxRestartCount?: number): lsp.ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...details) => usual.error(...details),
      closed: () => (this.hasStarted ? usual.closed() : { action: lsp.CloseAction.DoNotRestart }),
    };
  }

  override error(message: string, data?: unknown, showNotification?: boolean | "force"): void {
    super.error(message, data, this.hasStarted && showNotification);
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { agentreadsViews: true };
  }

  sendSettings(): Promise<void> {
    const settings = { [SECTION]: serverSettings() };
    return this.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
