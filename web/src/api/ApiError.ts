export interface Question {
  code: string;
  text: string;
  answers: { option: string; value?: string | null; meaning: string }[];
}

export interface Problem {
  status: number;
  title?: string;
  detail?: string;
  code?: string;
  questions?: Question[] | null;
}

/** A refusal from the server. Its code is `unreachable` when there was no answer at all. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly questions: Question[];

  constructor({ status, title, detail, code, questions }: Problem) {
    super(detail ?? title ?? `The server answered with status ${status}.`);
    this.status = status;
    this.code = code ?? "";
    this.questions = questions ?? [];
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}
