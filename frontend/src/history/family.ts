import type { Chat } from "@/bridge/generated/history";

export interface Member {
  chat: Chat;
  /** How many forks lie between it and the first chat of its family. */
  depth: number;
}

/**
 * Sorts chats, given newest first, into families: a chat followed by its forks and theirs.
 * A fork whose origin is not among them starts a family. The family used last comes first.
 */
export function families(chats: readonly Chat[]): Member[][] {
  const byId = new Map(chats.map((chat) => [chat.id, chat]));
  const forks = new Map<string, Chat[]>();
  const roots = new Set<Chat>();
  const originOf = (chat: Chat) => byId.get(chat.forkedFrom ?? "");
  for (const chat of chats) {
    let root = chat;
    for (let origin = originOf(root); origin; origin = originOf(root)) root = origin;
    roots.add(root);
    if (root !== chat && chat.forkedFrom) forks.set(chat.forkedFrom, [chat, ...(forks.get(chat.forkedFrom) ?? [])]);
  }
  const walk = (chat: Chat, depth: number): Member[] => [
    { chat, depth },
    ...(forks.get(chat.id) ?? []).flatMap((fork) => walk(fork, depth + 1)),
  ];
  return [...roots].map((root) => walk(root, 0));
}

export function familyOf(chats: readonly Chat[], chatId: string): Member[] {
  return families(chats).find((family) => family.some(({ chat }) => chat.id === chatId)) ?? [];
}
