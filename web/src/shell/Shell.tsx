import { Outlet } from "@tanstack/react-router";
import { isReachable } from "../api/reachability";
import { isSignedOut } from "../api/session";
import { Sidebar } from "../sidebar/Sidebar";
import { Spinner } from "../ui";
import { OpenDialogs } from "../ui/openDialog";
import { useStore } from "../ui/store";
import { Toasts } from "../ui/toast";
import { FileDrop } from "./FileDrop";
import { Palette } from "./Palette";
import styles from "./Shell.module.css";
import { RETURN_PATH, SignIn } from "../team/SignIn";
import { TabBar } from "./TabBar";

export function Shell() {
  const reachable = useStore(isReachable);
  if (useStore(isSignedOut) || location.pathname === RETURN_PATH) return <SignIn />;
  return (
    <div className={styles.shell}>
      <Sidebar />
      <div className={styles.work}>
        <TabBar />
        <main className={styles.main}>
          {!reachable && (
            <p className={styles.banner} role="status">
              <Spinner />
              Loadbay's server is not answering. This page carries on by itself once it is back.
            </p>
          )}
          <Outlet />
        </main>
      </div>
      <FileDrop />
      <Palette />
      <OpenDialogs />
      <Toasts />
    </div>
  );
}
