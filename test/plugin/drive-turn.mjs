// Runs one turn of the real host against a scripted model on loopback, and prints what that model was sent.
//   drive-turn.mjs <the host's bin.js> <JSON list of [tool, arguments]>
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";

const [bin, script] = [process.argv[2], JSON.parse(process.argv[3])];
const requests = [];

function nextDelta(body) {
  // The request for the session's title offers no tools, and is no step of the script.
  const step = body.tools ? script[requests.push(body) - 1] : undefined;
  if (!step) return { content: "Done." };
  const call = { name: step[0], arguments: JSON.stringify(step[1]) };
  return { tool_calls: [{ index: 0, id: `call_${requests.length}`, type: "function", function: call }] };
}

const model = createServer(async (request, response) => {
  const delta = nextDelta(await json(request));
  const events = [
    { choices: [{ index: 0, delta }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: delta.tool_calls ? "tool_calls" : "stop" }],
      usage: { prompt_tokens: 1, completion_tokens: 1 },
    },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end([...events.map((event) => JSON.stringify(event)), "[DONE]"].map((data) => `data: ${data}\n\n`).join(""));
}).listen(0, "127.0.0.1");
await once(model, "listening");

const url = `http://127.0.0.1:${model.address().port}`;
const host = spawn(process.execPath, [bin, "--profile", "headless", "What should I test in this change?"], {
  env: { ...process.env, DEEPSEEK_API_KEY: "unused", DEEPSEEK_BASE_URL: url, DEEPSEEK_SEARCH_BASE_URL: url },
  stdio: ["ignore", "pipe", "pipe"],
  timeout: 200_000,
});
const [stdout, stderr, [exitCode]] = await Promise.all([text(host.stdout), text(host.stderr), once(host, "exit")]);
model.close();

const results = requests.slice(1).map((body) => body.messages.findLast((message) => message.role === "tool").content);
console.log(JSON.stringify({ exitCode, stdout, stderr, first: requests[0], results }));
