import { confirm } from "../ui/openDialog";
import { plainWords } from "../words/plainWords";
import { hasCode } from "./ApiError";

type Words = Partial<Omit<Parameters<typeof confirm>[0], "body">>;

/**
 * Makes a call, and if the server wants it confirmed, asks the user and makes it again with `yes`.
 * Gives undefined if the user declines.
 */
export async function withConfirmation<T>(call: (yes: boolean) => Promise<T>, words: Words = {}) {
  try {
    return await call(false);
  } catch (error) {
    if (!hasCode(error, "production", "confirm")) throw error;
    const production = [error, ...error.questions].some(({ code }) => code === "production");
    const agreed = await confirm({
      title: words.title ?? (production ? "Change production data?" : "Are you sure?"),
      body: plainWords(error.questions.map(({ text }) => text).join(" ") || error.message),
      action: words.action ?? "Go ahead",
      danger: production || words.danger,
    });
    return agreed ? call(true) : undefined;
  }
}
