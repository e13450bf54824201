/** On the first screen: starts a practice chat. */
export function PracticeButton(_props: { onStarted?: () => void }) {
  return null;
}
