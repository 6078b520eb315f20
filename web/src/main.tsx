import "./ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { setNonce } from "get-nonce";
import { Tooltip } from "radix-ui";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api";
import { takeTokenFromLink } from "./api/session";
import { createAppRouter } from "./shell/routes";
import { applyTheme } from "./shell/theme";
import { learnWhoIsHere } from "./team/me";

takeTokenFromLink();
// Pasting the link into a page that is already open changes only the hash.
addEventListener("hashchange", () => {
  if (takeTokenFromLink()) location.reload();
});
setNonce(document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? "");
applyTheme();
// A refusal leads to the sign-in.
await learnWhoIsHere().catch(() => undefined);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400}>
        <RouterProvider router={createAppRouter()} />
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
