import { api, ApiError, data, type Schemas } from "../api";
import { LOST, RETRY_DELAYS } from "./toServer";
import type { UploadState, Watch } from "./upload";

/** The bucket may be down, or may lack its CORS rule, and a page cannot tell which. So it is given up on sooner. */
const BUCKET_TRIES = 30;
const UNREACHED = `${LOST} If it keeps happening, have an admin check the bucket's CORS rule.`;

/** Sends the parts that the server asks for straight to its bucket, and hands in the bucket's receipts. */
export async function sendToBucket(upload: UploadState, file: File, { onProgress, signal }: Watch) {
  let sent: Schemas["Receipt"][] = [];
  for (let failures = 0; ;) {
    try {
      const { parts } = await data(
        api.POST("/api/uploads/{id}/parts", { params: { path: { id: upload.id } }, body: { sent }, signal }),
      );
      if (parts[0] === undefined) return;
      const start = parts[0].offset;
      const loaded = parts.map(() => 0);
      const results = await Promise.allSettled(
        parts.map((part, index) =>
          sendPart(part, file, {
            signal,
            onProgress(bytes) {
              loaded[index] = bytes;
              onProgress?.(loaded.reduce((sum, more) => sum + more, start));
            },
          }),
        ),
      );
      sent = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
      if (sent.length === 0) throw new Error(UNREACHED);
      failures = 0;
    } catch (error) {
      signal?.throwIfAborted();
      const isServers = error instanceof ApiError;
      if (isServers && ![0, 502, 503, 504].includes(error.status)) throw error;
      if (failures >= (isServers ? RETRY_DELAYS.length : BUCKET_TRIES)) throw error;
      const delay = RETRY_DELAYS[failures++];
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}

/** Only XMLHttpRequest tells how much of a body has left. */
function sendPart({ number, offset, size, url }: Schemas["PartLink"], file: File, { onProgress, signal }: Watch) {
  return new Promise<Schemas["Receipt"]>((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    signal?.addEventListener("abort", abort);
    request.upload.onprogress = ({ loaded }) => onProgress?.(loaded);
    request.onloadend = () => {
      signal?.removeEventListener("abort", abort);
      const etag = request.status === 200 && request.getResponseHeader("ETag");
      if (etag) resolve({ number, etag });
      else reject(new Error(UNREACHED));
    };
    request.open("PUT", url);
    request.send(file.slice(offset, offset + size));
  });
}
