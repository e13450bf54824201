import { act, renderHook, waitFor } from "@testing-library/react";
import fc from "fast-check";
import { expect, test } from "vitest";
import { useQuery } from "@/bridge";
import { useLive } from "./live";
import { share } from "./share";
import { followChats, watchChat } from "./watch";

const calls: string[] = [];
let deliver: (batch: unknown[]) => void;
Object.assign(window, {
  runtime: { EventsOn: (_name: string, receive: typeof deliver) => (deliver = receive) },
  go: {
    main: {
      Bridge: {
        async Call(name: string, args: string) {
          calls.push(name + args);
          return { value: [] };
        },
      },
    },
  },
});

test("a gap in the event numbers has everything fetched again", async () => {
  followChats();
  await watchChat("a");
  let fetches = 0;
  const query = renderHook(() => useQuery(async () => ++fetches, []));
  const delta = (seq: number, data: object) => ({ seq, name: "stream.delta", data: { chat: "a", stream: 1, ...data } });

  deliver([delta(1, { text: "one " }), delta(2, { chat: "b", text: "other " }), delta(3, { text: "two" })]);
  await waitFor(() => expect(useLive.getState().written[1]?.text).toBe("one two"));
  await waitFor(() => expect(query.result.current.data).toBe(1));

  calls.length = 0;
  act(() => deliver([delta(5, { text: " four" })]));
  await waitFor(() => expect(query.result.current.data).toBe(2));
  expect(calls.toSorted()).toEqual(["Chats.GetActivity[]", 'Chats.WatchChat["a"]']);
  deliver([delta(6, { text: "one two three four", whole: true })]);
  await waitFor(() => expect(useLive.getState().written[1]?.text).toBe("one two three four"));
});

test("sharing gives the new value, and the old object when nothing changed", () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (last, next) => {
    expect(JSON.stringify(share(last, next))).toBe(JSON.stringify(next));
    expect(share(last, structuredClone(last))).toBe(last);
  });
  fc.assert(property, { seed: 1 });
});
