export { FolderField } from "./FolderField";
export { useFolders, type Folder } from "./folders";
export { me, useMe } from "./me";
