import { Lock } from "lucide-react";
import { Badge } from "../ui";
import { useConnection } from "./useConnections";

export function ConnectionMarks({ name }: { name: string | undefined }) {
  const connection = useConnection(name);
  return (
    <>
      {connection?.production && <Badge tone="danger">Production</Badge>}
      {connection?.locked && <Badge icon={Lock}>Locked</Badge>}
    </>
  );
}
