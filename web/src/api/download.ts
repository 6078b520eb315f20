import { toast, toastError } from "../ui/toast";
import { ApiError, type Problem } from "./ApiError";
import { api, data } from "./client";

/** Has the browser save what an API path gives. A link cannot carry the token, so it carries a ticket. */
export function download(path: string, query?: Record<string, string>) {
  const body = { path: query ? `${path}?${new URLSearchParams(query).toString()}` : path };
  data(api.POST("/api/tickets", { body })).then(({ url }) => open(url), toastError);
}

/** A file is saved without ever loading in the frame. So whatever loads there is a refusal. */
function open(url: string) {
  const frame = Object.assign(document.createElement("iframe"), { src: url, hidden: true });
  frame.addEventListener("load", () => {
    toastError(refusalIn(frame));
    frame.remove();
  });
  document.body.append(frame);
  toast("The download starts as soon as its file is ready");
}

function refusalIn(frame: HTMLIFrameElement): ApiError {
  try {
    const problem = JSON.parse(frame.contentDocument?.body.textContent ?? "") as Problem;
    return new ApiError({ ...problem, detail: `Nothing was downloaded. ${problem.detail}` });
  } catch {
    return new ApiError({
      status: 0,
      code: "unreachable",
      detail: "Nothing was downloaded: the server did not answer.",
    });
  }
}
