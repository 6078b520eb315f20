export { allPages } from "./allPages";
export { ApiError, hasCode, type Question } from "./ApiError";
export { api, data, type Schemas } from "./client";
export { download } from "./download";
export { queryClient, refreshStored, SHOWN_IN_PLACE } from "./queryClient";
export { formatChoices, server } from "./server";
export { authHeaders } from "./session";
export { endOf, useJob } from "./useJob";
export { withConfirmation } from "./withConfirmation";
