return {
  title = "Loteria",
  about = "Um bilhete custa 100. A cada dia, um deles ganha quatro quintos do que foi pago.",
  prize = "Prêmio de hoje",
  sold = "Bilhetes vendidos: {count}",
  buy = "Comprar um",
  lucky = "{name} está com sorte",
  won = "Seu bilhete de loteria foi premiado!",
}
