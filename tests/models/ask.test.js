import { expect } from "vitest";
import { until } from "../support/scratch.js";
import { test } from "../support/test.js";
import { Studio } from "../support/window.js";
import { addModel, startProvider } from "./provider.js";

async function openAsk(scratch, provider) {
  scratch.author({
    "workspace.yaml": "name: test",
    "resources/refunds.yaml":
      "uri: docs://refunds\ndescription: Money back.\ntext: Refunds take nine days.\nquestions: [When am I repaid?]",
    "resources/users.yaml":
      "uri: users://{id}\ndescription: One person.\ntext: A user\nquestions: [Who is seven?, Who is eight?]",
  });
  const studio = await Studio.open(scratch);
  await studio.click("Model's view");
  await studio.click("Ask a model");
  await addModel(studio, provider, "small");
  await studio.find(".model-select");
  return studio;
}

test("a model sees the list, picks, and answers from its pick", async ({ scratch }) => {
  const provider = await startProvider(scratch);
  const { host, requests } = provider;
  const studio = await openAsk(scratch, provider);
  await studio.fill("Question", "When am I repaid?");
  await studio.control(`Ask ${host}`);
  expect(requests).toEqual([]);

  await studio.click(`Ask ${host}`);
  (await until(() => requests[0], "the pick")).reply.say("docs://refunds").finish();
  (await until(() => requests[1], "the answer")).reply.say("In nine days").finish();
  await studio.shows("In nine days", ".ask-steps");
  expect(await studio.text(".step-title")).toBe(
    "It sees only the list\nIt picks\nThe pick is read\nIt answers",
  );
  expect(requests[0].last).toContain("Money back.");
  expect(requests[0].last).not.toContain("nine days");
  expect(requests[1].last).toContain("Refunds take nine days.");

  await studio.click(`Ask ${host}`);
  (await until(() => requests[2], "the second pick")).reply.say("I would read").cut();
  await studio.find(".ask-steps [role=alert]");
  await studio.shows("I would read", ".ask-steps");
});

test("saved questions are scored, and a failure is no miss", async ({ scratch }) => {
  const picks = ["docs://refunds", "users://7", "docs://refunds", "NONE"];
  const provider = await startProvider(scratch, (reply) =>
    picks.length ? reply.say(picks.shift()).finish() : reply.refuse(429, "Slow down"),
  );
  const studio = await openAsk(scratch, provider);
  await studio.click(`Score on ${provider.host}`);
  await studio.shows("2 of 3 right");
  const verdicts = async () => (await studio.text(".questions .badge")).match(/\w+/g);
  expect(await verdicts()).toEqual(["Pass", "Pass", "Fail"]);

  await studio.click(`Score on ${provider.host}`);
  await studio.find(".model-view [role=alert]");
  await studio.shows("0 of 1 right");
  await studio.shows("none fits", ".questions");
  expect(await verdicts()).toEqual(["Fail"]);
});

test("a proposed description is saved only once it is accepted", async ({ scratch }) => {
  const provider = await startProvider(scratch, (reply) =>
    reply.say("How long a refund takes.").finish(),
  );
  const studio = await openAsk(scratch, provider);
  await studio.click("Keywords");
  const propose = async () => {
    await studio.click("Propose a description", ".candidate");
    await studio.click(`Send its text to ${provider.host}`);
    await studio.control("Proposed description");
  };
  await propose();
  await studio.click("Cancel");
  await propose();
  expect(provider.requests[1].last).toContain("Refunds take nine days.");
  await studio.shows("Money back.", ".candidate");
  await studio.click("Accept");
  await studio.shows("How long a refund takes.", ".candidate");
});
