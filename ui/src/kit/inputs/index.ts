export { Checkbox } from "./Checkbox";
export { CommitInput, commitField, useCommitOnLeave, useUncommitted } from "./CommitInput";
export { Labelled } from "./Labelled";
export { Segmented } from "./Segmented";
export { Select } from "./Select";
export { Suggest } from "./Suggest";
export { TextArea } from "./TextArea";
export { isComposing, isEnter, TextInput } from "./TextInput";
