export { describeOptions } from "./describeOptions";
export { choicesOf, optionLabel, optionWords, valueLabel, type OptionName } from "./optionWords";
export { errorWords, plainWords, suggestionsIn } from "./plainWords";
