// Previews as read-only documents. A preview's URI holds all that the server needs, so it outlasts a reload.

import * as vscode from "vscode";
import { coalesced, SCHEME } from "../editors";
import { type Preview, type PreviewParams, previewRequest, type Target } from "../protocol";
import type { Server } from "../server";

export function paramsOf(uri: vscode.Uri): PreviewParams {
  return JSON.parse(uri.query) as PreviewParams;
}

export class Previews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly known = new Map<string, Preview>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.known.delete(uri.toString())),
      server.onDidChange(this.refresh),
      vscode.window.onDidChangeVisibleTextEditors(this.refresh),
    );
  }

  get(uri: vscode.Uri): Preview | undefined {
    return this.known.get(uri.toString());
  }

  sourceOf(uri: vscode.Uri, line: number): Target | undefined {
    const run = this.get(uri)?.runs.find((run) => run.line <= line && line < run.line + run.length);
    return run && { uri: run.target.uri, line: run.target.line + line - run.line };
  }

  /** The URI of a preview, with the server's choice of agent fixed in it. */
  async prepare(params: PreviewParams): Promise<vscode.Uri | undefined> {
    const preview = await this.server.askOrTell(previewRequest, params);
    if (!preview) {
      return undefined;
    }
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${preview.folder.name}/What ${preview.agent.title} reads`,
      query: JSON.stringify({ ...params, agent: preview.agent.name }),
    });
    this.update(uri, preview);
    return uri;
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const preview = this.get(uri) ?? (await this.fetch(paramsOf(uri)));
    if (preview) {
      this.known.set(uri.toString(), preview);
    }
    return preview?.text ?? `${this.server.whyNoAnswer()}\n`;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async fetch(params: PreviewParams): Promise<Preview | undefined> {
    await this.server.start();
    return (await this.server.ask(previewRequest, params)) ?? undefined;
  }

  /** Without an answer the old text goes, since it would pass for what the agent reads now. */
  private update(uri: vscode.Uri, preview: Preview | undefined): void {
    if (JSON.stringify(preview) === JSON.stringify(this.get(uri))) {
      return;
    }
    if (preview) {
      this.known.set(uri.toString(), preview);
    } else {
      this.known.delete(uri.toString());
    }
    this.changed.fire(uri);
  }

  private readonly refresh = coalesced(async () => {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (document.uri.scheme === SCHEME) {
        this.update(document.uri, await this.fetch(paramsOf(document.uri)));
      }
    }
  });
}
