import { type Child, button, el, fill, prose, sentence } from "./dom";

/** Shows a modal dialog, which Escape or a click beside it closes. */
export function openDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = button("", () => dialog.close(), { className: "icon close quiet", ariaLabel: "Close" });
  const header = el("div", { className: "dialog-head" }, el("h2", {}, ...prose(title)), close);
  const dialog = el(
    "dialog",
    { className, ariaLabel: title },
    header,
    el("div", { className: "dialog-body" }, ...content),
  );
  dialog.onclose = () => dialog.remove();
  dialog.onpointerdown = ({ target }) => {
    if (target === dialog) {
      dialog.close();
    }
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

interface Question {
  title: string;
  label: string;
  value: string;
  verb: string;
  /** If it throws, the dialog shows why and stays open. What it returns is run once the dialog has closed. */
  accept: (answer: string) => Promise<() => void> | (() => void);
}

export function askForText({ title, label, value, verb, accept }: Question): void {
  const input = el("input", { value, autofocus: true, required: true, spellcheck: false, autocapitalize: "off" });
  const refusal = el("p", { className: "refusal", role: "alert" });
  const form = el("form", {}, el("label", {}, label, input), refusal, el("button", { className: "primary" }, verb));
  const dialog = openDialog(title, "small", form);
  input.setSelectionRange(0, value.replace(/\.\w+$/, "").length);
  const submit = async (): Promise<void> => {
    const finish = await accept(input.value.trim().normalize());
    dialog.close();
    finish();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    submit().catch((error: unknown) => fill(refusal, ...prose(sentence(error))));
  };
}
