// A description that a model proposes. Nothing changes unless the user accepts it.
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { Failure, Model } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { FailureNotice, Notice, Section } from "../kit/display";
import { TextArea } from "../kit/inputs";
import { itemLabel } from "../library/items";
import { runJob, useJobs } from "./jobs";
import { hosts, useModels } from "./models";
import { ModelSelect, SendButton, Waiting } from "./parts";

/** Shows nothing while no model is set up. */
export function ProposeButton({ id, className }: { id: string; className?: string }) {
  const { chosen } = useModels();
  return (
    chosen && (
      <Button
        look="link"
        className={className}
        icon={Sparkles}
        label={t("Propose a description")}
        onPress={() => openDialog(<ProposalDialog id={id} first={chosen} />)}
      />
    )
  );
}

function ProposalDialog({ id, first }: { id: string; first: Model }) {
  const model = useModels().chosen ?? first;
  const { data: detail, error } = useCall("open_item", { id });
  const jobs = useJobs();
  const [proposal, setProposal] = useState<string>();
  const [failure, setFailure] = useState<Failure>();
  const propose = async (signal: AbortSignal) => {
    setFailure(undefined);
    await flushDrafts();
    const { result, failure } = await runJob(signal, (job) =>
      call("propose_description", { job, model: model.id, id }),
    );
    if (result) setProposal(result);
    if (!signal.aborted) setFailure(failure);
  };
  const accept = async () => {
    await flushDrafts();
    const { item, draft } = await call("open_item", { id });
    const description = proposal?.trim() ?? item.description;
    await call("save_item", { id, base: draft.id, item: { ...item, description } });
  };
  return (
    <Dialog
      title={t("Propose a description")}
      confirm={{ text: t("Accept"), run: accept, disabled: !proposal?.trim() }}
    >
      {detail && (
        <Section title={t("Now")} hint={itemLabel(detail.item)}>
          <p className="framed padded muted selectable">
            {detail.item.description || <em>{t("No description")}</em>}
          </p>
        </Section>
      )}
      <Section title={t("Proposed")}>
        <ModelSelect model={model} />
        <div className="row">
          <SendButton
            jobs={jobs}
            look={proposal === undefined ? "primary" : "plain"}
            text={t("Send its text to {host}", hosts(model))}
            onPress={() => jobs.start(propose)}
          />
        </div>
        {jobs.busy && <Waiting />}
        {proposal !== undefined && (
          <TextArea label={t("Proposed description")} value={proposal} onChange={setProposal} />
        )}
      </Section>
      {proposal && detail?.summary.mode === "held" && (
        <Notice tone="plain">
          {t("This item is held, so models get the new description once you release it.")}
        </Notice>
      )}
      <FailureNotice failure={failure ?? error} />
    </Dialog>
  );
}
