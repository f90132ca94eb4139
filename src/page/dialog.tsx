import type { DialogHTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A modal dialog, open for as long as it is rendered. Closing it gives the focus back. */
export function Dialog(props: DialogHTMLAttributes): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return <dialog {...props} ref={ref} />;
}
