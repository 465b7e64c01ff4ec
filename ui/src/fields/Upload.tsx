import { Upload as UploadIcon } from "lucide-react";
import type { StoredFile } from "../host/bindings";
import { call } from "../host/call";
import { bytes, t } from "../i18n";
import { Button } from "../kit/Button";
import { DropZone } from "../kit/DropZone";
import { withChosenPath } from "../kit/files";

type Props = {
  purpose: "file" | "image" | "audio";
  file: StoredFile | null;
  onChange: (file: StoredFile) => void;
};

export function Upload({ purpose, file, onChange }: Props) {
  const upload = async (path?: string) => path && onChange(await call("upload_file", { path }));
  return (
    <DropZone onDrop={([path]) => upload(path)}>
      <UploadIcon className="muted" aria-hidden />
      {file ? (
        <>
          <span className="strong clip">{file.name}</span>
          <span className="grow clip muted small">
            {file.mimeType} · {bytes(file.size)}
          </span>
        </>
      ) : (
        <span className="grow muted">
          {t("Drop a file here. A copy is kept in the workspace.")}
        </span>
      )}
      <Button onPress={() => withChosenPath(purpose, upload)}>
        {file ? t("Replace…") : t("Choose…")}
      </Button>
    </DropZone>
  );
}
