// Real words at the head of the distribution, invented ones in its long tail.
import { chance, int, pick, times, zipf } from "./random.mjs";

const vocabulary = new Set(
  `the to a and of in is that it for this with on we not when file test so be from
  function if error now each value request but as change call then type user can data before after config
  should return server cache build module handler query state list path response update check run new
  token session index field route client schema timeout retry queue event parser buffer stream commit branch
  migration database component render layout import export promise worker thread lock memory latency logging
  fixture mock assertion coverage release deploy container permission header payload cursor invoice refund`.split(
    /\s+/,
  ),
);
while (vocabulary.size < 50_000) {
  vocabulary.add(
    times(int(2, 4), () => pick("bcdfghlmnprstv") + pick("aeiou")).join("") + pick(["", "", "n", "r", "s"]),
  );
}
export const word = zipf([...vocabulary]);
const chineseWord = zipf(
  `的 我们 这个 需要 文件 测试 函数 修改 可以 问题 数据 配置 错误 请求 用户 已经 检查 返回 接口 缓存
  服务 代码 运行 因为 所以 但是 如果 日志 性能 数据库 组件 页面 提交 分支 部署 超时 重试 队列 权限 版本`.split(/\s+/),
);

export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);
export const words = (min, max) => times(int(min, max), word).join(" ");
export const identifier = () => word() + capitalize(word());
const inline = () => (chance(0.04) ? `\`${identifier()}\`` : chance(0.02) ? `**${word()}**` : word());
export const sentence = (chinese) =>
  chinese ? `${times(int(6, 16), chineseWord).join("")}。` : `${capitalize(times(int(6, 18), inline).join(" "))}.`;
export const paragraph = (chinese) => times(int(1, 4), () => sentence(chinese)).join(chinese ? "" : " ");

const STATEMENTS = [
  () => `const ${identifier()} = await ${word()}.${identifier()}(${word()});`,
  () => `if (!${identifier()}) throw new Error('${words(2, 5)}');`,
  () => `${identifier()}.push({ ${word()}: ${int(0, 999)}, ${word()}: "${word()}" });`,
  () => `// ${words(4, 9)}`,
];
export const codeFunction = () =>
  [
    `export async function ${identifier()}(${word()}: string) {`,
    ...times(int(2, 9), () => `  ${pick(STATEMENTS)()}`),
    `  return ${identifier()};`,
    "}",
  ].join("\n");
export const code = (min, max) => times(int(min, max), codeFunction).join("\n\n");

const tableRow = (cell) => `| ${times(3, cell).join(" | ")} |`;
const MARKDOWN_BLOCKS = [
  paragraph,
  paragraph,
  (chinese) => `## ${capitalize(words(2, 4))}\n\n${paragraph(chinese)}`,
  (chinese) => times(int(2, 5), () => `- ${sentence(chinese)}`).join("\n"),
  (chinese) => times(int(2, 4), (i) => `${i + 1}. ${sentence(chinese)}`).join("\n"),
  () => `\`\`\`ts\n${code(1, 2)}\n\`\`\``,
  () => `\`\`\`bash\nnpm run ${word()} -- --${word()}\n\`\`\``,
  () => [tableRow(word), tableRow(() => "---"), ...times(int(2, 5), () => tableRow(() => words(1, 3)))].join("\n"),
];
export const markdown = (chinese) =>
  [paragraph(chinese), ...times(int(1, 5), () => pick(MARKDOWN_BLOCKS)(chinese))].join("\n\n");
