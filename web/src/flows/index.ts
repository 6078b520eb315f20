export { useNewFlow } from "./FlowDialog";
export { FlowList } from "./FlowList";
export { useFlows } from "./queries";
