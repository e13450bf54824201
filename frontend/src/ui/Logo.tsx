/** The app's icon, as decoration. */
export function Logo({ className = "size-20" }: { className?: string }) {
  return <img src="/icon.svg" alt="" draggable={false} className={className} />;
}
