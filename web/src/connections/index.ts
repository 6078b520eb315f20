export { addConnection, connectionActions } from "./connectionActions";
export { ConnectionMarks } from "./ConnectionMarks";
export { useConnection, useConnections, WAREHOUSE, type Connection } from "./useConnections";
