return {
  title = "Chuva de Estrelas",
  begun = "A Chuva de Estrelas começou! Neste fim de semana, todas as zonas da pedreira têm meteoros e golens míticos.",
  meteor = "Meteoro",
  comet = "Cometa",
}
