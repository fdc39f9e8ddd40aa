// What is drawn over a preview's text, so that the text itself stays exactly what the model gets.

import * as vscode from "vscode";
import { location, SCHEME, withoutIcons } from "../editors";
import type { Preview, Target } from "../protocol";
import type { Previews } from "./documents";

const ICONS = { file: "file", import: "arrow-small-right", cut: "warning", skill: "zap", note: "info" };
const RESTART = lens(0, "debug-restart", "Restart the server", "agentreads.restart");

export function registerMarks(previews: Previews): vscode.Disposable {
  const imported = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("agentreads.importBackground"),
  });
  const cut = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("diffEditor.removedLineBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorError.foreground"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  const lensesChanged = new vscode.EventEmitter<void>();

  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document.uri.scheme === SCHEME) {
        const preview = previews.get(editor.document.uri);
        const runs = preview?.runs.filter((run) => run.depth > 0) ?? [];
        const cuts = preview?.marks.filter((mark) => mark.kind === "cut") ?? [];
        editor.setDecorations(
          imported,
          runs.map((run) =>
            editor.document.validateRange(new vscode.Range(run.line, 0, run.line + run.length - 1, Infinity)),
          ),
        );
        editor.setDecorations(
          cut,
          cuts.map((mark) => lineStart(mark.line)),
        );
      }
    }
    lensesChanged.fire();
  };

  return vscode.Disposable.from(
    imported,
    cut,
    lensesChanged,
    previews.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === SCHEME) {
        draw();
      }
    }),
    vscode.languages.registerCodeLensProvider(
      { scheme: SCHEME },
      {
        onDidChangeCodeLenses: lensesChanged.event,
        provideCodeLenses: ({ uri }) => {
          const preview = previews.get(uri);
          // A narrow editor clips the end of a line of lenses, so a mark comes before the choices.
          return preview ? [...marks(preview), ...choices(uri, preview)] : [RESTART];
        },
      },
    ),
    vscode.languages.registerDefinitionProvider(
      { scheme: SCHEME },
      {
        provideDefinition: ({ uri }, { line }) => {
          const source = previews.sourceOf(uri, line);
          return source && location(source);
        },
      },
    ),
  );
}

function choices(uri: vscode.Uri, preview: Preview): vscode.CodeLens[] {
  const lenses = [lens(0, "hubot", preview.agent.title, "agentreads.preview.chooseAgent", uri)];
  if (preview.arguments === null) {
    lenses.push(lens(0, "folder", `started in ${preview.folder.name}`, "agentreads.preview.chooseFolder", uri));
    lenses.push(lens(0, "dashboard", preview.summary, ""));
  } else {
    for (const { line } of preview.marks.filter((mark) => mark.kind === "file")) {
      lenses.push(lens(line, "edit", "Change", "agentreads.preview.chooseArguments", uri));
    }
  }
  return lenses;
}

function marks(preview: Preview): vscode.CodeLens[] {
  return preview.marks.map(({ line, kind, label, target }) =>
    lens(line, ICONS[kind], label, target ? "agentreads.preview.open" : "", target),
  );
}

function lens(line: number, icon: string, text: string, command: string, about?: vscode.Uri | Target | null) {
  const title = `$(${icon})\u00a0${withoutIcons(text)}`;
  return new vscode.CodeLens(lineStart(line), { title, command, arguments: [about] });
}

function lineStart(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}
