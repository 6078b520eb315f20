import { useMutation } from "@tanstack/react-query";
import { hasCode, SHOWN_IN_PLACE } from "../api";
import { Button, Callout } from "../ui";
import { errorWords } from "../words";

/** Why a dialog was not saved. After a conflict it offers `reload`, and until then the user's values stay in view. */
export function SaveError({ error, reload }: { error: Error; reload?: () => Promise<void> }) {
  const reloading = useMutation({ meta: SHOWN_IN_PLACE, mutationFn: async () => reload?.() });
  const offer = reload && hasCode(error, "edit_conflict") && (
    <Button busy={reloading.isPending} onClick={() => reloading.mutate()}>
      Show the latest
    </Button>
  );
  return (
    <Callout kind="error" actions={offer}>
      {errorWords(reloading.error ?? error)}
    </Callout>
  );
}
