import { useEffect, useState } from "react";

const guardMs = 500;

/**
 * False for half a second after a request appears and after the window gains focus,
 * so that a key or click meant for something else answers nothing.
 */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    function restart() {
      setArmed(false);
      clearTimeout(timer);
      timer = window.setTimeout(() => setArmed(true), guardMs);
    }
    restart();
    window.addEventListener("focus", restart);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("focus", restart);
    };
  }, []);
  return armed;
}
