// Which files are sent to the server. VS Code gives them several language ids, so paths decide.

import * as path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { SELECTED_GLOBS } from "./files";

export const SELECTOR = SELECTED_GLOBS.map((pattern) => ({ scheme: "file", pattern }));

/** An import may name a file of any type. Selecting every file for that would send the server each keystroke. */
export class ImportedFiles {
  private readonly selected = [...SELECTOR];

  constructor(private readonly client: lsp.LanguageClient) {}

  serve(document: vscode.TextDocument): void {
    if (vscode.languages.match(this.selected, document)) {
      return;
    }
    const filter = { scheme: "file", pattern: "**/" + path.basename(document.fileName).replace(/[*[\]{}]/g, "?") };
    this.selected.push(filter);
    const { client } = this;
    const registration = <T>(options: T) => ({
      id: `imported:${filter.pattern}`,
      registerOptions: { ...options, documentSelector: [filter] },
    });
    client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration({}));
    client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration({}));
    client
      .getFeature(lsp.DidChangeTextDocumentNotification.method)
      .register(registration({ syncKind: lsp.TextDocumentSyncKind.Full }));
    client.getFeature(lsp.HoverRequest.method).register(registration({}));
    client.getFeature(lsp.CodeActionRequest.method).register(registration({}));
  }
}
