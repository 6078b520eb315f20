import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { api, data, SHOWN_IN_PLACE } from "../api";
import { Button, Callout, EmptyState, Field, LoadingState, TextInput } from "../ui";
import { errorWords } from "../words";
import { enter } from "./me";
import styles from "./team.module.css";

export const RETURN_PATH = "/signed-in";
const VERIFIER = "loadbay.verifier";

async function goToProvider() {
  const { url, verifier } = await data(api.POST("/api/sign-in/oidc"));
  sessionStorage.setItem(VERIFIER, verifier);
  location.assign(url);
}

async function returnFromProvider() {
  const returned = new URLSearchParams(location.search);
  const [code, state] = [returned.get("code"), returned.get("state") ?? ""];
  if (!code) throw new Error("The identity provider did not sign you in.");
  await enter(
    await data(
      api.PUT("/api/sign-in/oidc", { body: { code, state, verifier: sessionStorage.getItem(VERIFIER) ?? "" } }),
    ),
  );
  return true;
}

export function SignIn() {
  const isReturning = location.pathname === RETURN_PATH;
  const ways = useQuery({ queryKey: ["ways in"], queryFn: () => data(api.GET("/api/sign-in")), staleTime: "static" });
  const returning = useQuery({
    queryKey: ["returning"],
    queryFn: returnFromProvider,
    enabled: isReturning,
    staleTime: "static",
  });
  return (
    <main className={styles.door}>
      {ways.isPending || (isReturning && !returning.error) ? (
        <LoadingState />
      ) : ways.data ? (
        <SignInForm offersProvider={ways.data.oidc} earlierError={returning.error} />
      ) : (
        <>
          <h1 className="visually-hidden">Loadbay</h1>
          <EmptyState icon={KeyRound} title="Open Loadbay from its link">
            When <code>loadbay serve</code> started, it printed a link. That link is the key to your data: open it in
            this browser to get in.
          </EmptyState>
        </>
      )}
    </main>
  );
}

function SignInForm({ offersProvider, earlierError }: { offersProvider: boolean; earlierError: Error | null }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const signing = useMutation({ meta: SHOWN_IN_PLACE, mutationFn: (way: () => Promise<void>) => way() });
  const here = location.pathname === RETURN_PATH ? "/" : location.origin + location.pathname + location.search;
  const withPassword = async () => enter(await data(api.POST("/api/sign-in", { body: { name, password } })), here);
  const error = signing.isIdle ? earlierError : signing.error;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signing.mutate(withPassword);
      }}
    >
      <img src="/icon.svg" alt="" />
      <h1>Sign in to Loadbay</h1>
      {error && <Callout kind="error">{errorWords(error)}</Callout>}
      <Field label="Name">
        <TextInput autoFocus required autoComplete="username" value={name} onChange={setName} />
      </Field>
      <Field label="Password">
        <TextInput type="password" required autoComplete="current-password" value={password} onChange={setPassword} />
      </Field>
      <Button type="submit" variant="primary" size="large" busy={signing.isPending}>
        Sign in
      </Button>
      {offersProvider && (
        <Button size="large" onClick={() => signing.mutate(goToProvider)}>
          Use single sign-on
        </Button>
      )}
    </form>
  );
}
