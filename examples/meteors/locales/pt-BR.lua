return {
  meteorite = "Meteorito",
  stardust = "Poeira de estrelas",
  gather = "Quebrar",
  gathered = "+{stone} de pedra, +1 de poeira de estrelas",
  wish = "Fazer um pedido",
  granted = "O seu pedido rendeu {#cash} moedas.",
  coming = "Vêm meteoros aí! Quebre-os com {@use} antes que esfriem.",
  to_come = { one = "Falta 1 meteoro", other = "Faltam {count} meteoros" },
  cooling = "Os meteoritos esfriam em",
  over = "A chuva de meteoros acabou.",
  start_doc = "Começa uma chuva de meteoros em cada colônia em que há alguém.",
  stop_doc = "Encerra as chuvas de meteoros.",
}
