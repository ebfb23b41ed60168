return {
  menu = "Novidades",
  title = "Enquanto você esteve fora",
  never = "Volte depois de um tempo, e aqui estará o que você perdeu.",
  lasted = "Você esteve fora por {span}.",
  todo = "Para fazer agora",
  failed = "Não foi possível mostrar as novidades de {part}.",
  span = { minutes = "{count} minutos", hours = "{count} horas", days = "{count} dias" },
}
