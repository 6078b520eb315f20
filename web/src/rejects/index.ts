export { RejectsScreen } from "./RejectsScreen";
