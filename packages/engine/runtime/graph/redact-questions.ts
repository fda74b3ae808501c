import type { Askers } from "./steps.ts";

/** The same askers, to whom no question carries a gene's secret. */
export function redactQuestions(
  { askUser, askModel }: Askers,
  redact: (text: string) => string,
): Askers {
  return {
    askUser:
      askUser &&
      ((question, signal) =>
        askUser({ ...question, message: redact(question.message) }, signal)),
    askModel:
      askModel &&
      (({ prompt, system, content, ...rest }, signal) =>
        askModel(
          {
            prompt: redact(prompt),
            system: system && redact(system),
            ...(content && {
              content: content.map((part) =>
                part.type === "text"
                  ? { ...part, text: redact(part.text) }
                  : part,
              ),
            }),
            ...rest,
          },
          signal,
        )),
  };
}
