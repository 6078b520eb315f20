import { Upload, type DetailedError } from "tus-js-client";
import { authHeaders } from "../api";
import type { UploadState, Watch } from "./upload";

export const RETRY_DELAYS = [0, 200, ...Array<number>(300).fill(1000)];
export const LOST = "The connection was lost, or the file has changed on this computer.";

export function sendToServer(upload: UploadState, file: File, { onProgress, signal }: Watch) {
  return new Promise<void>((resolve, reject) => {
    const transfer = new Upload(file, {
      uploadUrl: `/api/uploads/${upload.id}`,
      headers: authHeaders(),
      retryDelays: RETRY_DELAYS,
      storeFingerprintForResuming: false,
      onShouldRetry: ({ originalResponse }) => [0, 409, 502, 503, 504].includes(originalResponse?.getStatus() ?? 0),
      onProgress: (sent) => onProgress?.(sent),
      onError: (error) => reject(new Error(reasonOf(error))),
      onSuccess: () => resolve(),
    });
    signal?.addEventListener("abort", () => void transfer.abort().finally(() => reject(signal.reason as Error)));
    transfer.start();
  });
}

function reasonOf(error: Error): string {
  const reply = (error as Partial<DetailedError>).originalResponse;
  return reply?.getHeader("Content-Type")?.includes("problem+json")
    ? (JSON.parse(reply.getBody()) as { detail: string }).detail
    : LOST;
}
