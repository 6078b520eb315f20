export { announce, chooseFiles, isSameFile, transfer, uploadFile, type UploadState } from "./upload";
