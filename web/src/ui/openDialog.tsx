import { Fragment, type ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { createStore, useStore } from "./store";

const open = createStore<{ id: number; dialog: ReactNode }[]>([]);
let lastId = 0;

/** Shows a dialog from outside React. It stays until it calls `close`. */
export function openDialog(render: (close: () => void) => ReactNode) {
  const id = ++lastId;
  const close = () => open.set(open.get().filter((entry) => entry.id !== id));
  open.set([...open.get(), { id, dialog: render(close) }]);
}

export function OpenDialogs() {
  return useStore(open).map(({ id, dialog }) => <Fragment key={id}>{dialog}</Fragment>);
}

interface Confirmation {
  title: string;
  body: ReactNode;
  /** The words on the button that says yes. */
  action: string;
  /** Makes it red, and leaves the focus on Cancel. */
  danger?: boolean;
}

/** Resolves to whether the user agreed. */
export function confirm({ title, body, action, danger = false }: Confirmation): Promise<boolean> {
  return new Promise((resolve) => {
    openDialog((close) => {
      const answer = (agreed: boolean) => () => {
        close();
        resolve(agreed);
      };
      return (
        <Dialog
          title={title}
          size="small"
          danger={danger}
          onClose={answer(false)}
          actions={
            <>
              <Button onClick={answer(false)}>Cancel</Button>
              <Button variant={danger ? "danger" : "primary"} autoFocus={!danger} onClick={answer(true)}>
                {action}
              </Button>
            </>
          }
        >
          {typeof body === "string" ? <p>{body}</p> : body}
        </Dialog>
      );
    });
  });
}
