import { useState, type DragEvent } from "react";

interface DropProps {
  "data-dropping": boolean;
  onDragOver(event: DragEvent): void;
  onDragLeave(): void;
  onDrop(event: DragEvent): void;
}

/** Spread the result on the element that takes a dropped file. */
export function useFileDrop(onFile: (file: File) => void): DropProps {
  const [isOver, setOver] = useState(false);
  return {
    "data-dropping": isOver,
    onDragOver(event) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event) {
      const [file] = event.dataTransfer.files;
      setOver(false);
      if (!file) return;
      event.preventDefault();
      onFile(file);
    },
  };
}
