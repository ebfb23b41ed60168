export const en = {
  loading: "Loading…",
  close: "Close",
  back: "Back",
  yes: "Yes",
  cancel: "Cancel",
  retry: "Try again",
  confirm: "Are you sure?",
  copy: "Copy",
  copied: "Copied!",
};

export const ptBR: typeof en = {
  loading: "Carregando…",
  close: "Fechar",
  back: "Voltar",
  yes: "Sim",
  cancel: "Cancelar",
  retry: "Tentar de novo",
  confirm: "Tem certeza?",
  copy: "Copiar",
  copied: "Copiado!",
};
