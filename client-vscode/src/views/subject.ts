// The file that the side bar's views are about: the active one, as long as it belongs to a project.

import * as vscode from "vscode";
import { activeFile, reveal } from "../editors";
import { INSTRUCTION_PATH } from "../files";
import type { Target } from "../protocol";

export const OPEN_ROW = "agentreads.tree.open";

export class Subject implements vscode.Disposable {
  /** Undefined until a file is opened: the server then takes the first workspace folder. */
  uri: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private clicked: string | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      vscode.commands.registerCommand(OPEN_ROW, (target: Target) => {
        this.clicked = vscode.Uri.parse(target.uri).toString();
        return reveal(target);
      }),
    );
    this.follow();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(): void {
    const uri = activeFile()?.uri;
    // A click on a row must not take the rows away from under the pointer.
    if (uri && uri.toString() !== this.clicked && mayBelongToProject(uri)) {
      this.uri = uri.toString();
      this.clicked = undefined;
      this.changed.fire();
    }
  }
}

function mayBelongToProject(uri: vscode.Uri): boolean {
  return Boolean(vscode.workspace.getWorkspaceFolder(uri)) || INSTRUCTION_PATH.test(uri.path) || !vscode.workspace.name;
}
