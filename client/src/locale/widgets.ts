export const en = {
  widgets: {
    previous: "Previous page",
    next: "Next page",
    page: (page: number) => `Page ${page}`,
    pageOf: (page: number, pages: number) => `Page ${page} of ${pages}`,
    empty: "Nothing here yet.",
    chart: "Chart",
    units: { day: "d", hour: "h", minute: "m", second: "s" },
    done: "Done",
    waiting: "Still waiting for the server. There is no need to press again.",
    justChanged: "That has just changed. Have a look, then press again.",
    notApplied: "Not applied yet",
    result: "Result",
    shown: "Copy this, and pass it on.",
  },
};

export const ptBR: typeof en = {
  widgets: {
    previous: "Página anterior",
    next: "Próxima página",
    page: (page) => `Página ${page}`,
    pageOf: (page, pages) => `Página ${page} de ${pages}`,
    empty: "Nada aqui ainda.",
    chart: "Gráfico",
    units: { day: "d", hour: "h", minute: "min", second: "s" },
    done: "Pronto",
    waiting: "Ainda esperando o servidor. Não é preciso apertar de novo.",
    justChanged: "Isso acabou de mudar. Confira e aperte de novo.",
    notApplied: "Ainda não aplicado",
    result: "Resultado",
    shown: "Copie isto e repasse.",
  },
};
